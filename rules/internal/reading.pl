:- module(miai_reading,
          [ fight_for/4,                % ?X, ?Y, -Fight, -Owner
            wins_first/2,               % +Fight, +Side
            wins_second/2,              % +Fight, +Side
            winning_move/3,             % +Fight, +Side, ?Move
            any_will_do/1,              % ?Move
            each_planned/4,             % ?Subject, :Fights, ?Fight, ?Mover
            plan/2,                     % +Fights, -Words
            reading/4,                  % +Fight, +Mover, -Outcome, -Move
            is_read_out/2,              % +Fight, +Mover
            for_two_eyes/2,             % +Siege, -Stricter
            lens/3,                     % +Fight, +Mover, -Points
            lens_apart/4,               % +Fight, +Mover, +Used, -Points
            path/2,                     % +Fight, -Points
            with_care/1,                % :Goal
            barely/1                    % :Goal
          ]).

/** <module> Stating goals to the proof search

In fight(X, Y, Owner), Owner wants the stones X and Y in one chain that can't
be captured, and the opponent wants anything else. X and Y may be one stone. A
fight for life is siege(Targets, Owner, Safe, Exits, Aim): see judged/siege.pl.

Every reading is evidence for the query. It makes that an estimate, unless the
checker accepts its proof.
*/

:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(miai_rules(exact/board)).
:- use_module(miai_rules(exact/chains)).
:- use_module(evidence).

:- meta_predicate each_planned(?, 0, ?, ?), with_care(0), barely(0).

fight_for(X, Y, fight(X, Y, Owner), Owner) :-
    chain(X, Owner),
    chain(Y, Owner).

%   reading(+Fight, +Mover, -Outcome, -Move): Outcome is outright(Winner), or
%   ko(Side) if either side wins with threats, and Side if nobody has any. Move is
%   how Mover wins, outright or by ko.

reading(Fight, Mover, Outcome, Move) :-
    consult_search(read, Fight, Mover, [Found, Best, Finding]),
    (   Found = ko(Attacker),
        can_put_off(Fight, Mover, Attacker, Waiting)
    ->  Outcome-Move = outright(Attacker)-Waiting
    ;   Outcome-Move = Found-Best
    ),
    cite(Finding).

%   can_put_off(+Fight, +Mover, +Attacker, -Move): Japanese rules allow no ko threats
%   once the game has ended. So a group is dead, as bent four in the corner is, if
%   the attacker wins without threats and can wait until then, starting with Move.

can_put_off(Fight, Mover, Attacker, Move) :-
    Fight = siege(_, Owner, _, _, survive),
    Owner \== Attacker,
    ruleset(japanese),
    wins_or_waits(Fight, Mover, 6, Move).

wins_or_waits(Fight, Mover, Plies, Move) :-
    Fight = siege(_, Owner, _, _, _),
    opponent(Owner, Attacker),
    consult_search(read, Fight, Mover, [Outcome, Best, _]),
    (   Outcome == outright(Attacker)
    ->  Move = Best
    ;   Outcome == ko(Attacker),
        lens(Fight, Mover, Points),
        (   Plies == 0
        ->  estimated,
            fail
        ;   Fewer is Plies - 1,
            waits(Fight, Mover, Points, Fewer, Move)
        )
    ).

%   The owner may have a threat, so he may also retake a ko.

waits(Fight, Owner, Points, Plies, pass) :-
    Fight = siege(_, Owner, _, _, _),
    !,
    opponent(Owner, Attacker),
    \+ ( member(Point, Points),
         after([Attacker-pass, Owner-Point], \+ wins_or_waits(Fight, Attacker, Plies, _))
       ),
    after([Owner-pass], consult_search(read, Fight, Attacker, [Passed, _, _])),
    arg(1, Passed, Attacker).
waits(Fight, Attacker, Points, Plies, Move) :-
    opponent(Attacker, Owner),
    member(Move, [pass|Points]),
    after([Attacker-Move], wins_or_waits(Fight, Owner, Plies, _)),
    !.

%   is_read_out(+Fight, +Mover): the search came to an end. This is no proof.

is_read_out(Fight, Mover) :-
    consult_search(is_read_out, Fight, Mover, true).

%   wins(+Fight, +Mover, +Side, -Move): a ko is no win, except inside with_ko/1.

wins(Fight, Mover, Side, Move) :-
    reading(Fight, Mover, Outcome, Move),
    (   Outcome = ko(_)
    ->  manner(manner(_, _, by_ko))
    ;   Outcome == outright(Side)
    ).

wins_first(Fight, Side) :-
    wins(Fight, Side, Side, _).

wins_second(Fight, Side) :-
    opponent(Side, Other),
    wins(Fight, Other, Side, _).

%   for_two_eyes(+Siege, -Stricter): the same fight, in which a seki won't do. Read
%   the other first: unless that has a seki, this then costs nothing.

for_two_eyes(siege(Targets, Owner, Safe, Exits, _), siege(Targets, Owner, Safe, Exits, live)).

%   winning_move(+Fight, +Side, ?Move): Side wins by starting with Move.

winning_move(Fight, Side, Move) :-
    nonvar(Move),
    !,
    after([Side-Move], wins_second(Fight, Side)).
winning_move(Fight, Side, Move) :-
    wins(Fight, Side, Side, Best),
    (   get_attr(Move, miai_reading, any)
    ->  Move = Best
    ;   winning_point(Fight, Side, Best, Move)
    *-> true
    ;   Move = pass
    ).

winning_point(_, _, Best, Best) :-
    Best \== pass.
winning_point(Fight, Side, Best, Move) :-
    worth_trying(Fight, Side, Move),
    Move \== Best,
    winning_move(Fight, Side, Move).

%   If Side would lose by waiting, only a move in the lens of that loss can help.

worth_trying(Fight, Side, Move) :-
    (   wins_second(Fight, Side)
    ->  empty(Move)
    ;   opponent(Side, Other),
        lens(Fight, Other, Points),
        member(Move, Points)
    ).

%   each_planned(?Subject, :Fights, ?Fight, ?Mover): as Fights, each of which the
%   caller goes on to read with Mover to play. If Subject is free there are many,
%   and they are announced first, so that workers can read them side by side.

each_planned(Subject, Fights, Fight, Mover) :-
    \+ ground(Subject),
    manner(manner(full, [], _)),
    !,
    term_variables(Fights, Variables),
    findall(Variables-(Fight-Mover), Fights, Found),
    pairs_values(Found, Planned),
    (   plan(Planned, Words),
        Words \== []
    ->  goban:python([plan|Words], _)
    ;   true
    ),
    member(Variables-_, Found).
each_planned(_, Fights, _, _) :-
    call(Fights).

plan(Fights, Plan) :-
    findall(Word, ( member(Fight-Mover, Fights),
                    request(Fight, Mover, full, [], Words),
                    member(Word, ['|'|Words])
                  ), Plan).

%   any_will_do(?Move): if it is free, it is to get only the best move.

any_will_do(Move) :-
    (   var(Move)
    ->  put_attr(Move, miai_reading, any)
    ;   true
    ).

attr_unify_hook(any, _).
attribute_goals(_) --> [].

%   lens(+Fight, +Mover, -Points): the empty points that the reading rests on.

lens(Fight, Mover, Points) :-
    consult_search(lens, Fight, Mover, Points).

%   lens_apart(+Fight, +Mover, +Used, -Points): the same, if it has an outright
%   theorem that needs none of the points Used.

lens_apart(Fight, Mover, Used, Points) :-
    manner(manner(Depth, Avoided, _)),
    request(Fight, Mover, Depth, Avoided, Words),
    append([lens_apart|Words], ['|'|Used], Call),
    goban:python(Call, Points),
    Points \== none.

%   path(+Fight, -Points): where the owner, moving second, plays to connect.

path(Fight, Points) :-
    Fight = fight(_, _, Owner),
    opponent(Owner, Cutter),
    consult_search(path, Fight, Cutter, Points).

consult_search(Service, Fight, Mover, Result) :-
    manner(manner(Depth, Avoided, _)),
    request(Fight, Mover, Depth, Avoided, Words),
    goban:python([Service|Words], Found),
    test_assumptions(Fight),
    Result = Found.

%   A theorem counts only if the chains that it assumes safe stand up to a quick
%   attack. falls(+Chain, +Targets, +Lens) is that attack, in judged/siege.pl.

:- multifile falls/3.

test_assumptions(siege(Targets, _, _, _, _)) :-
    \+ goban:is_tentative,
    goban:python([untested], [Chains, Lens]),
    !,
    (   member(Chain, Chains),
        \+ ( tentatively(goban:benson(Chain)), goban:benson(Chain) ),
        liberties(Chain, _),            % these two put what makes it safe in the lens
        tentatively(in_manner(usual, falls(Chain, Targets, Lens)))
    ->  goban:python([tested, implausible], _)
    ;   goban:python([tested, plausible], _)
    ).
test_assumptions(_).

request(Fight, Mover, Depth, Avoided, [X, Y, Owner, Mover, Depth|Rest]) :-
    words(Fight, [X, Y, Owner], Setting),
    append(Avoided, Setting, Rest).

words(fight(X, Y, Owner), [X, Y, Owner], []).
words(siege([X|Others], Owner, Safe, Exits, Aim), [X, Y, Owner], Setting) :-
    last([X|Others], Y),
    append([['/', X|Others], ['/'|Safe], ['/'|Exits], ['/', Aim]], Setting).

%   with_care(:Goal): as at_a_glance/1, but a fight for life gets some thousands of
%   nodes.

with_care(Goal) :-
    in_manner(depth(care), Goal).

%   barely(:Goal): as at_a_glance/1, but stones are connected as soon as they are
%   one chain, even if that has filled an eye.

barely(Goal) :-
    in_manner(depth(contact), Goal).
