:- module(miai_reading,
          [ fight_for/4,                % ?X, ?Y, -Fight, -Owner
            wins_first/2,               % +Fight, +Side
            wins_second/2,              % +Fight, +Side
            winning_move/3,             % +Fight, +Side, ?Move
            any_will_do/1,              % ?Move
            any_move_will_do/1,         % @Move
            announce/1,                 % +Fights
            reading/4,                  % +Fight, +Mover, -Outcome, -Move
            is_read_out/2,              % +Fight, +Mover
            for_two_eyes/2,             % +Life, -Stricter
            lens/3,                     % +Fight, +Mover, -Points
            least_lens/5,               % +Fight, +Mover, +Used, -Points, -Safe
            path/2,                     % +Fight, -Points
            with_effort/2               % +Effort, :Goal
          ]).

/** <module> Stating goals to the proof search

In fight(X, Y, Owner), Owner wants the stones X and Y in one chain that can't
be captured, and the opponent wants anything else. X and Y may be one stone. A
fight for life is life(Targets, Owner, Safe, Exits, Aim): see judged/surroundings.pl.
In stated(Side, Test, Moves, Owner, Points, Words), Side must make a Test of
formulas.pl hold, in at most so many Moves, or `any`.

Every reading is evidence for the query. It makes that an estimate, unless the
checker accepts its proof.
*/

:- use_module(prelude).

:- meta_predicate with_effort(+, 0).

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
    Fight = life(_, Owner, _, _, survive),
    Owner \== Attacker,
    ruleset(japanese),
    wins_or_waits(Fight, Mover, 6, Move).

wins_or_waits(Fight, Mover, Plies, Move) :-
    Fight = life(_, Owner, _, _, _),
    opponent(Owner, Attacker),
    consult_search(read, Fight, Mover, [Outcome, Best, _]),
    (   Outcome == outright(Attacker)
    ->  Move = Best
    ;   Outcome == ko(Attacker),
        is_read_out(Fight, Mover),      % the lens of a guess has too many moves to try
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
    Fight = life(_, Owner, _, _, _),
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
    ->  reading_options(options(_, _, by_ko))
    ;   Outcome == outright(Side)
    ).

wins_first(Fight, Side) :-
    wins(Fight, Side, Side, _).

wins_second(Fight, Side) :-
    opponent(Side, Other),
    wins(Fight, Other, Side, _).

%   for_two_eyes(+Life, -Stricter): the same fight, in which a seki won't do. Read
%   the other first: unless that has a seki, this then costs nothing.

for_two_eyes(life(Targets, Owner, Safe, Exits, _), life(Targets, Owner, Safe, Exits, live)).

%   winning_move(+Fight, +Side, ?Move): Side wins by starting with Move.

winning_move(Fight, Side, Move) :-
    nonvar(Move),
    !,
    fight_after(Fight, Side-Move, Spoilt),
    one_move_fewer(Spoilt, Side, Later),
    after([Side-Move], wins_second(Later, Side)).
winning_move(Fight, Side, Move) :-
    wins(Fight, Side, Side, Found),
    (   fight_after(Fight, Side-Found, Fight)
    ->  Best = Found
    ;   wins_second(Fight, Side)
    ->  Best = pass
    ;   estimated,
        Best = Found
    ),
    (   any_move_will_do(Move)
    ->  Move = Best
    ;   winning_point(Fight, Side, Best, Move)
    *-> true
    ;   Move = pass
    ).

%   A chain that was safe for being pass-alive is so no longer if its eye is filled.

fight_after(life(Targets, Owner, Safe, Exits, Aim), Move, Later) :-
    as_hint(( include(goban:benson, Safe, Living),
              Living \== [],
              after([Move], exclude(goban:benson, Living, Spoilt))
            )),
    !,
    subtract(Safe, Spoilt, Kept),
    Later = life(Targets, Owner, Kept, Exits, Aim).
fight_after(Fight, _, Fight).

one_move_fewer(stated(Side, Test, Moves, Owner, Points, Words), Side, Later) :-
    integer(Moves),
    !,
    succ(Fewer, Moves),
    Later = stated(Side, Test, Fewer, Owner, Points, Words).
one_move_fewer(Fight, _, Fight).

winning_point(_, _, Best, Best) :-
    Best \== pass.
winning_point(Fight, Side, Best, Move) :-
    worth_trying(Fight, Side, Move),
    Move \== Best,
    winning_move(Fight, Side, Move).

%   If Side would lose by waiting, only a move in the lens of that loss can help.

worth_trying(Fight, Side, Move) :-
    one_move_fewer(Fight, Side, Passed),
    (   wins_second(Passed, Side)
    ->  empty(Move)
    ;   opponent(Side, Other),
        lens(Passed, Other, Points),
        member(Move, Points)
    ).

%   announce(+Fights): each Fight-Mover is about to be read, so workers may start on them.

announce([]) :- !.
announce(Fights) :-
    findall(problem(Fight, Mover, full, []), member(Fight-Mover, Fights), Problems),
    goban:python(plan(Problems), _).

%   any_will_do(?Move): if it is free, it is to get only the best move.

any_will_do(Move) :-
    (   var(Move)
    ->  put_attr(Move, miai_reading, any)
    ;   true
    ).

any_move_will_do(Move) :-
    get_attr(Move, miai_reading, any).

attr_unify_hook(any, _).
attribute_goals(_) --> [].

%   lens(+Fight, +Mover, -Points): the empty points that the reading rests on.

lens(Fight, Mover, Points) :-
    consult_search(lens, Fight, Mover, Points).

%   least_lens(+Fight, +Mover, +Used, -Points, -Safe): the same, if it has an outright theorem,
%   with as few of the points Used as may be. That assumes the chains Safe.

least_lens(Fight, Mover, Used, Points, Safe) :-
    problem(Fight, Mover, Problem),
    goban:python(least_lens(Problem, Used), [Points, Safe]).

%   path(+Fight, -Points): where the owner, moving second, plays to connect.

path(Fight, Points) :-
    Fight = fight(_, _, Owner),
    opponent(Owner, Cutter),
    consult_search(path, Fight, Cutter, Points).

consult_search(Service, Fight, Mover, Result) :-
    problem(Fight, Mover, Problem),
    Request =.. [Service, Problem],
    goban:python(Request, Found),
    (   fallen(Fight, Wider)
    ->  consult_search(Service, Wider, Mover, Result)
    ;   Result = Found
    ).

problem(Fight, Mover, problem(Fight, Mover, Effort, Avoided)) :-
    reading_options(options(Effort, Avoided, _)).

%   fallen(+Fight, -Wider): a chain that the last theorem assumed safe doesn't stand up to
%   a quick attack. So that theorem is withdrawn, and the chain joins the fight. The
%   attack is falls(+Chain, +Targets, +Lens), in judged/surroundings.pl.

:- multifile falls/3.

fallen(life(Targets, Owner, Safe, Exits, Aim), life(Targets, Owner, Fewer, Exits, Aim)) :-
    \+ goban:is_hint,
    goban:python(untested, [Chains, Lens]),
    include(is_weak(Targets, Lens), Chains, Weak),
    (   Weak == []
    ->  goban:python(confirm, _),
        fail
    ;   goban:python(withdraw, _),
        exclude(is_among(Weak), Safe, Fewer)
    ).

is_weak(Targets, Lens, Chain) :-
    \+ ( as_hint(goban:benson(Chain)), goban:benson(Chain) ),
    liberties(Chain, _),                % these two put what makes it safe in the lens
    as_hint(with_option(defaults, falls(Chain, Targets, Lens))).

is_among(Chains, Stone) :-
    member(Chain, Chains),
    same_chain(Chain, Stone).

%   with_effort(+Effort, :Goal): as Goal, with a small budget for each reading.
%
%     | glance  | Ladders, nets and a hundred or so nodes; a thousand for life        |
%     | contact | The same, but one chain is connected, even if that filled an eye    |
%     | attack  | Full tactics for some hundreds of nodes                             |
%     | link    | As a glance, but a fight for life gets some hundreds of nodes       |
%     | life    | As a glance, but a fight for life gets some thousands of nodes      |

with_effort(Effort, Goal) :-
    with_option(effort(Effort), Goal).
