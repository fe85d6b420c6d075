:- module(miai_dame,
          [ guards/3                    % +Gone, +Dame, -Points
          ]).

/** <module> Filling the dame

A record often ends with the dame still open. Filling them takes liberties away, and
then a side may have to guard a chain from inside its own territory.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/capture)).

%   guards(+Gone, +Dame, -Points): where those moves are played. Gone is the set of
%   dead stones. Each point is filled by the side that presses harder there.

guards(_, [], []).
guards(Gone, [Point|Dame], Guards) :-
    (   filler(Gone, Point, Colour),
        findall(Chain, sound_neighbour(Gone, Point, Chain), Sound),
        after([Colour-Point],
              ( \+ is_short(Point),
                guarded(Sound, Guards, Later, guards(Gone, Dame, Later))
              ))
    ->  true
    ;   guards(Gone, Dame, Guards)
    ).

filler(Gone, Point, Colour) :-
    findall(Count-Owner, ( liberty(Chain, Point),
                           \+ in_set(Gone, Chain),
                           liberties(Chain, Count),
                           stone(Chain, Owner)
                         ), Pairs),
    keysort(Pairs, [_-Weaker|_]),
    ( opponent(Weaker, Colour) ; Colour = Weaker ).

sound_neighbour(Gone, Point, Chain) :-
    liberty(Chain, Point),
    \+ in_set(Gone, Chain),
    \+ is_short(Chain).

is_short(Chain) :-
    liberties(Chain, Count),
    Count =< 3,
    as_hint(at_a_glance(\+ safe(Chain))).

%   guarded(+Chains, -Guards, ?Later, :Goal): Goal holds once they are all safe again.

guarded([], Later, Later, Goal) :-
    call(Goal).
guarded([Chain|Chains], Guards, Later, Goal) :-
    (   is_short(Chain)
    ->  as_hint(at_a_glance(with_ko(best(escapes(Chain, Move))))),
        stone(Chain, Owner),
        Guards = [Move|Others],
        after([Owner-Move], guarded(Chains, Others, Later, Goal))
    ;   guarded(Chains, Guards, Later, Goal)
    ).
