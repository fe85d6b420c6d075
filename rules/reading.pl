:- module(miai_reading,
          [ fight_for/4,                % ?X, ?Y, -Fight, -Owner
            wins_second/2,              % +Fight, +Side
            winning_move/3,             % +Fight, +Side, ?Move
            lives_outright/2,           % +Siege, +Mover
            each_planned/4,             % ?Subject, :Fights, ?Fight, ?Mover
            plan/2,                     % +Fights, -Words
            reading/3,                  % +Fight, +Mover, -Outcome
            lens/3,                     % +Fight, +Mover, -Points
            lens_apart/4,               % +Fight, +Mover, +Used, -Points
            path/2,                     % +Fight, -Points
            best/1,                     % :Goal
            at_a_glance/1,              % :Goal
            with_care/1,                % :Goal
            avoiding/2,                 % +Points, :Goal
            barely/1,                   % :Goal
            tentatively/1,              % :Goal
            manner/1                    % -Manner
          ]).

/** <module> Stating goals to the proof search

In fight(X, Y, Owner), Owner wants the stones X and Y in one chain that can't
be captured, and the opponent wants anything else. X and Y may be one stone. A
fight for life is a siege/5, as siege.pl describes.

Every reading is noted as evidence for the query, with its certainty, lens and
assumptions.
*/

:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(arguments).
:- use_module(board).
:- use_module(chains).
:- use_module(evidence).

:- meta_predicate each_planned(?, 0, ?, ?), best(0), at_a_glance(0), with_care(0),
                  avoiding(+, 0), barely(0), tentatively(0), at_depth(+, 0), in_manner(+, 0).

fight_for(X, Y, fight(X, Y, Owner), Owner) :-
    chain(X, Owner),
    chain(Y, Owner).

%   wins_second(+Fight, +Side): Side wins, though the other side moves first.

wins_second(Fight, Side) :-
    opponent(Side, Other),
    reading(Fight, Other, won(Side, _, _, _)).

%   winning_move(+Fight, +Side, ?Move): Side wins by starting with Move.

winning_move(Fight, Side, Move) :-
    nonvar(Move),
    !,
    after([Side-Move], wins_second(Fight, Side)).
winning_move(Fight, Side, Move) :-
    reading(Fight, Side, won(Side, Best, _, _)),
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
    manner(manner(full, _, [])),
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
                    request(Fight, Mover, full, evidence, [], Words),
                    member(Word, ['|'|Words])
                  ), Plan).

%   lives_outright(+Siege, +Mover): the owner, who survives, needs no seki to.

lives_outright(Fight, Mover) :-
    reading(Fight, Mover, won(Owner, _, Doubt, _)),
    (   Doubt == waits
    ->  Fight = siege(Targets, Owner, Safe, Exits, _),
        reading(siege(Targets, Owner, Safe, Exits, live), Mover, won(Owner, _, none, _))
    ;   true
    ).

%!  best(:Goal) is nondet.
%
%   As Goal, whose last argument is a move, but with only the best move each time.
%   That is `pass` if no move is needed. A query in which the move is `_` does
%   the same.
%
%       ?- best(capturable(Chain, Move)).

best(Module:Goal) :-
    functor(Goal, _, Arity),
    arg(Arity, Goal, Move),
    any_will_do(Move),
    call(Module:Goal).

any_will_do(Move) :-
    (   var(Move)
    ->  put_attr(Move, miai_reading, any)
    ;   true
    ).

attr_unify_hook(any, _).
attribute_goals(_) --> [].

%   reading(+Fight, +Mover, -Outcome): Outcome is won(Winner, Move, Doubt,
%   IsProved), where Move is the winner's first, if it is his turn. Doubt is `none`;
%   or ko(Move) if the loser would win with threats, starting there; or `waits` if
%   the winner has only shown that he can't be killed.

reading(Fight, Mover, Outcome) :-
    consult_search(read, Fight, Mover, [Winner, Move, Doubt, IsProved, Finding]),
    cite(Finding),
    Outcome = won(Winner, Move, Doubt, IsProved).

%   lens(+Fight, +Mover, -Points): the empty points that the reading rests on.

lens(Fight, Mover, Points) :-
    consult_search(lens, Fight, Mover, Points).

%   lens_apart(+Fight, +Mover, +Used, -Points): the same, if none need be in Used.

lens_apart(Fight, Mover, Used, Points) :-
    manner(manner(Depth, Role, Avoided)),
    request(Fight, Mover, Depth, Role, Avoided, Words),
    append([lens_apart|Words], ['|'|Used], Call),
    goban:python(Call, Points),
    Points \== none.

%   path(+Fight, -Points): where the owner, moving second, plays to connect.

path(Fight, Points) :-
    Fight = fight(_, _, Owner),
    opponent(Owner, Cutter),
    consult_search(path, Fight, Cutter, Points).

consult_search(Service, Fight, Mover, Result) :-
    manner(manner(Depth, Role, Avoided)),
    request(Fight, Mover, Depth, Role, Avoided, Words),
    goban:python([Service|Words], Result).

request(Fight, Mover, Depth, Role, Avoided, [X, Y, Owner, Mover, Depth, Role|Rest]) :-
    words(Fight, [X, Y, Owner], Setting),
    append(Avoided, Setting, Rest).

words(fight(X, Y, Owner), [X, Y, Owner], []).
words(siege([X|Others], Owner, Safe, Exits, Aim), [X, Y, Owner], Setting) :-
    last([X|Others], Y),
    append([['/', X|Others], ['/'|Safe], ['/'|Exits], ['/', Aim]], Setting).

%!  at_a_glance(:Goal) is nondet.
%
%   Goal holds when each of its readings is kept to ladders, nets and a hundred
%   or so nodes. This is how the rules about the whole board read.

at_a_glance(Goal) :-
    at_depth(glance, Goal).

%   with_care(:Goal): the same, but a fight for life gets some thousands of nodes.

with_care(Goal) :-
    at_depth(care, Goal).

%!  avoiding(+Points, :Goal) is nondet.
%
%   Goal holds when, in its readings, the owner of the stones in question never
%   plays on Points.
%
%       ?- avoiding([a1], connected(a2, b1)).

avoiding(Points, Goal) :-
    must_be(ground, Points),
    maybe_points(Points),
    manner(manner(Depth, Role, _)),
    in_manner(manner(Depth, Role, Points), Goal).

%   barely(:Goal): as at_a_glance/1, but stones are connected as soon as they are
%   one chain, even if that has filled an eye.

barely(Goal) :-
    at_depth(contact, Goal).

%   tentatively(:Goal): its readings are not evidence, so it may only suggest
%   what is then shown again in earnest.

tentatively(Goal) :-
    manner(manner(Depth, _, Avoided)),
    in_manner(manner(Depth, suggestion, Avoided), Goal).

at_depth(Depth, Goal) :-
    manner(manner(_, Role, Avoided)),
    in_manner(manner(Depth, Role, Avoided), Goal).

manner(Manner) :-
    (   nb_current(miai_manner, Manner),
        Manner = manner(_, _, _)
    ->  true
    ;   Manner = manner(full, evidence, [])
    ).

in_manner(Manner, Goal) :-
    manner(Before),
    b_setval(miai_manner, Manner),
    call(Goal),
    b_setval(miai_manner, Before).
