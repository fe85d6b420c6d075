:- module(miai_safety,
          [ pass_secure/2,              % ?Colour, ?Point
            secure_points/2,            % ?Colour, ?Points
            secure/2,                   % ?Colour, ?Point
            is_cramped/2                % +Walls, +Region
          ]).

/** <module> Points that are proved to be one side's

Nothing here rests on an assumption about other stones.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(life).
:- use_module(parts).
:- use_module(proofs, [weighed/2]).

%!  pass_secure(?Colour, ?Point) is nondet.
%
%   Point is Colour's even if he never answers: it has a pass-alive stone, or lies
%   among such stones in a region that has at most one point away from them.

pass_secure(Colour, Point) :-
    maybe_point(Point),
    some_colour(Colour),
    remembered(pass_secured(Colour, Points)),
    point_in(Point, Points).

pass_secured(Colour, Points) :-
    goban:python(pass_secure(Colour), Points).

%!  secure_points(?Colour, ?Points) is nondet.
%
%   Colour keeps all of Points at once, if he answers when he must. Each chain is
%   read to two eyes, or to a secure chain: alone, or with those whose proofs it would spoil.
%   They are as many as a few seconds of reading find, and there may be more.

secure_points(Colour, Points) :-
    maybe_points(Points),
    some_colour(Colour),
    remembered(secured(Colour, Found)),
    (   same_points(Points, Found)
    ->  true
    ;   estimated,
        fail
    ).

%!  secure(?Colour, ?Point) is nondet.
%
%   Point is one of Colour's secure_points/2. That another point is not is only
%   `estimated`, unless it is pass_secure/2 for the opponent.
%
%       ?- secure(black, Point).

secure(Colour, Point) :-
    maybe_point(Point),
    secure_points(Colour, Points),
    (   point_in(Point, Points)
    ;   opponent(Colour, Opponent),
        some_point(Point),
        \+ ord_memberchk(Point, Points),
        \+ pass_secure(Opponent, Point)
    ->  estimated,
        fail
    ).

secured(Colour, Points) :-
    findall(Count-Chain, (chain(Chain, Colour), liberties(Chain, Count)), Pairs),
    sort(1, @>=, Pairs, Sorted),
    pairs_values(Sorted, Chains),
    partition(pass_alive, Chains, Living, Others),
    eye_points(Colour, Living, Eyes),
    as_hint(living_parts(Living, Eyes, Others, Parts)),
    safe_chains(Parts, Safe),
    used_points(Parts, Used),
    with_territory(Safe, Used, Points).

%   A region may be an eye without being secure, if it has the opponent's stones in it.

eye_points(Colour, Living, Eyes) :-
    weighed(maplist(pass_alive, Living), [_, Lens, _]),
    findall(Point, ((pass_secure(Colour, Point) ; member(Point, Lens)), \+ stone(Point, Colour)), All),
    sort(All, Eyes).

with_territory([], _, []) :- !.
with_territory(Chains, Used, Points) :-
    findall(Stone, (member(Chain, Chains), chain_stone(Chain, Stone)), Stones),
    point_set(Stones, Walls),
    findall(Point, (point(Point), \+ in_set(Walls, Point)), Others),
    regions(Others, Regions),
    include(is_sheltered(Used, Walls), Regions, Inside),
    append([Stones|Inside], All),
    sort(All, Points).

%   is_cramped(+Walls, +Region): an eye of the opponent's can't be beside a wall, so
%   he has no room for two.

is_cramped(Walls, Region) :-
    exclude(is_beside(Walls), Region, Inner),
    is_no_life(Inner).

is_no_life(Inner) :-
    goban:python(is_lifeless(Inner), true).

%   is_sheltered(+Used, +Walls, +Region): the same, after Müller (1997), but for the points
%   next to both of a pair of miai. If the opponent takes one of those, the other extends
%   the wall. A pair of neighbours may also divide the region, as he never holds both. No
%   other proof may need a pair.

is_sheltered(Used, Walls, Region) :-
    partition(is_beside(Walls), Region, Beside, Inner),
    include(empty, Beside, Liberties),
    ord_subtract(Liberties, Used, Free),
    foldl(shelter, Inner, Free-[]-[], _-_-Exposed),
    (   is_no_life(Exposed)
    ->  true
    ;   once(divides(Free, Region, Exposed, Pair, Sides)),
        ord_union(Used, Pair, More),
        maplist(is_sheltered(More, Walls), Sides)
    ).

divides(Free, Region, Exposed, [A, B], [Side, Other]) :-
    point_set(Region, Set),
    member(A, Free),
    adjacent(A, B),
    A @< B,
    ord_memberchk(B, Free),
    \+ ( adjacent(A, Near), Near \== B, adjacent(B, Far), Far \== A,     % a quick way round
         in_set(Set, Near), in_set(Set, Far), adjacent(Near, Far) ),
    component(step_short_of(Set, A-B), A, Side),
    \+ ord_memberchk(B, Side),
    ord_subtract(Region, Side, Other),
    forall(member(Part, [Side, Other]), ( member(Point, Exposed), ord_memberchk(Point, Part) )).

step_short_of(Set, Barred, Point, Next) :-
    adjacent(Point, Next),
    in_set(Set, Next),
    Point-Next \== Barred.

shelter(Point, Free-Pairs-Exposed, Later) :-
    (   member(A-B, Pairs),
        adjacent(Point, A),
        adjacent(Point, B)
    ->  Later = Free-Pairs-Exposed
    ;   findall(Next, (adjacent(Point, Next), ord_memberchk(Next, Free)), [A, B|_])
    ->  subtract(Free, [A, B], Rest),
        Later = Rest-[A-B|Pairs]-Exposed
    ;   Later = Free-Pairs-[Point|Exposed]
    ).
