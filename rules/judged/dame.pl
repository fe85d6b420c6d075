:- module(miai_dame,
          [ last_moves/3                % +Gone, +Open, -Points
          ]).

/** <module> Filling the dame

A record often ends with the dame still open. Filling them takes liberties away, and
then a side may have to guard a chain from inside its own territory.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/capture)).
:- use_module(miai_rules(internal/reading)).

%   last_moves(+Gone, +Open, -Points): the points that are played, guards too, as the
%   sides take turns to fill the dame among Open. Gone is the set of dead stones.

last_moves(Gone, Open, Points) :-
    to_play(Mover),
    opponent(Mover, Other),
    findall(Count-Point, ( member(Point, Open), dame(Gone, Point, Count) ), Pairs),
    keysort(Pairs, Dame),
    (   member(Way, [calmly, with_a_guard]),
        member(Colour, [Mover, Other]),
        member(_-Point, Dame),
        filling(Gone, Way, Colour-Point, Moves)
    ->  pairs_values(Moves, Played),
        after(Moves, last_moves(Gone, Open, Later)),
        append(Played, Later, Points)
    ;   Points = []
    ).

%   dame(+Gone, +Point, -Count): Point is a liberty of living chains of both colours,
%   the weakest of which has Count.

dame(Gone, Point, Count) :-
    empty(Point),
    findall(Liberties-Owner, ( living_beside(Gone, Point, Chain),
                               liberties(Chain, Liberties),
                               stone(Chain, Owner)
                             ), Pairs),
    keysort(Pairs, [Count-Weaker|Others]),
    opponent(Weaker, Opponent),
    memberchk(_-Opponent, Others).

living_beside(Gone, Point, Chain) :-
    liberty(Chain, Point),
    \+ in_set(Gone, Chain).

%   filling(+Gone, +Way, +Move, -Moves): Move, and the guards that it makes necessary.

filling(Gone, Way, Colour-Point, [Colour-Point|Guards]) :-
    findall(Chain, ( living_beside(Gone, Point, Chain), \+ is_short(Chain) ), Sound),
    after([Colour-Point], ( ( Way == calmly -> \+ is_short(Point) ; true ),
                            guards([Point|Sound], Guards)
                          )).

guards([], []).
guards([Chain|Chains], Guards) :-
    (   is_short(Chain)
    ->  as_hint(at_a_glance(with_ko(best(escapes(Chain, Move))))),
        Move \== pass,
        stone(Chain, Owner),
        Guards = [Owner-Move|Others],
        after([Owner-Move], guards(Chains, Others))
    ;   guards(Chains, Guards)
    ).

is_short(Chain) :-
    liberties(Chain, Count),
    Count =< 3,
    as_hint(with_effort(attack, \+ safe(Chain))).
