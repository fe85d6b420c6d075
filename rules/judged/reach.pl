:- module(miai_reach,
          [ can_connect/2               % ?Colour, ?Point
          ]).

/** <module> The points that a side can connect to
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/capture)).
:- use_module(miai_rules(exact/connection)).

%!  can_connect(?Colour, ?Point) is nondet.
%
%   Point is empty, and a stone that Colour played there would hold together with
%   one of Colour's safe chains: it is next to one, or a step away and connected
%   to it. Colour can also connect to the points of a pocket, which such points
%   close off from everything else.

can_connect(Colour, Point) :-
    maybe_point(Point),
    some_colour(Colour),
    remembered(connectable(Colour, Set)),
    (   var(Point)
    ->  point(Point)
    ;   true
    ),
    in_set(Set, Point).

connectable(Colour, Set) :-
    remembered(reached(Colour, Reached)),
    findall(Point, (remembered(pocket(Colour, Pocket)), member(Point, Pocket)), Inner),
    append(Reached, Inner, Points),
    point_set(Points, Set).

reached(Colour, Points) :-
    findall(Chain, (chain(Chain, Colour), at_a_glance(connected(Chain, Chain))), Anchors),
    findall(Liberty-Chain, (member(Chain, Anchors), liberty(Chain, Liberty)), Liberties),
    pairs_keys(Liberties, Next),
    point_set(Next, Beside),
    findall(Point-Chain,
            ( member(Liberty-Chain, Liberties),
              adjacent(Liberty, Point),
              \+ in_set(Beside, Point),
              empty(Point)
            ),
            Steps),
    sort(Steps, Distinct),
    group_pairs_by_key(Distinct, Candidates),
    findall(Point, (member(Point-Chains, Candidates), holds_to(Colour, Point, Chains)), Further),
    append(Next, Further, All),
    sort(All, Points).

holds_to(Colour, Point, Chains) :-
    once(after([Colour-Point], (member(Chain, Chains), at_a_glance(connected(Point, Chain))))).

%   A pocket that is large for its rim leaves room for an invasion to live.

pocket(Colour, Pocket) :-
    opponent(Colour, Opponent),
    remembered(reached(Colour, Ours)),
    remembered(reached(Opponent, Theirs)),
    remembered(unreached(Regions)),
    ord_subtract(Ours, Theirs, OursAlone),
    point_set(OursAlone, Fence),
    member(Pocket, Regions),
    rim(Pocket, Rim),
    Rim \== [],
    forall(member(Point, Rim), ( in_set(Fence, Point) ; stone(Point, _) )),
    once(( member(Point, Rim), in_set(Fence, Point) )),
    \+ ( member(Point, Rim), stone(Point, Opponent), \+ at_a_glance(captured(Point)) ),
    length(Pocket, Size),
    length(Rim, Length),
    Size =< 4 * Length.

unreached(Regions) :-
    findall(Point, empty(Point), Empty),
    sort(Empty, Points),
    remembered(reached(black, Black)),
    remembered(reached(white, White)),
    ord_union(Black, White, Reached),
    ord_subtract(Points, Reached, Unreached),
    regions(Unreached, Regions).
