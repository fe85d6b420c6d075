:- module(miai_groups,
          [ can_connect/2,              % ?Colour, ?Point
            linked/2,                   % ?X, ?Y
            group/2,                    % ?Colour, ?Chains
            family/2                    % ?Colour, ?Chains
          ]).

/** <module> Groups, and the points that they can reach
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/board)).
:- use_module(miai_rules(exact/capture)).
:- use_module(miai_rules(exact/chains)).
:- use_module(miai_rules(exact/connection)).
:- use_module(miai_rules(internal/arguments)).
:- use_module(miai_rules(internal/evidence)).
:- use_module(miai_rules(internal/reading)).
:- use_module(miai_rules(internal/regions)).
:- use_module(nearness).

%!  linked(?X, ?Y) is nondet.
%
%   X and Y are near each other, and at a glance they are connected. Safe chains
%   are also linked by an eye that they share: they need never fill it.

linked(X, Y) :-
    maybe_point(Y),
    chain(X, _),
    names_chain(First, X),
    remembered(link_from(First, Friend)),
    names_chain(Y, Friend).

link_from(X, Y) :-
    near(X, Y),
    msort([X, Y], [A, B]),
    remembered(link(A, B)).

link(X, Y) :-
    at_a_glance(connected(X, Y)),
    !.
link(X, Y) :-
    stone(X, Colour),
    opponent(Colour, Opponent),
    once(( liberty(X, Eye), liberty(Y, Eye), \+ legal(Opponent, Eye) )),
    at_a_glance(( connected(X, X), connected(Y, Y) )),
    with_effort(contact, connected(X, Y)).

%!  group(?Colour, ?Chains) is nondet.
%
%   Chains are all the chains that a series of links holds together. The links
%   are read one at a time.

group(Colour, Chains) :-
    gathered(linked, Colour, Chains).

%!  family(?Colour, ?Chains) is nondet.
%
%   Chains are loosely connected: each is near another, and isn't captured. A
%   family is made of groups that the opponent might yet separate.

family(Colour, Chains) :-
    gathered(kin, Colour, Chains).

kin(X, Y) :-
    linked(X, Y).
kin(X, Y) :-
    \+ at_a_glance(captured(X)),
    goban:chains_near(X, 3, Friends),
    member(Friend, Friends),
    names_chain(Y, Friend),
    \+ at_a_glance(captured(Y)).

gathered(Relation, Colour, Chains) :-
    maybe_points(Chains),
    some_colour(Colour),
    remembered(gatherings(Relation, Colour, All)),
    member(Gathering, All),
    (   ground(Chains)
    ->  maplist(names_chain, Firsts, Chains),
        sort(Firsts, Gathering)
    ;   Chains = Gathering
    ).

gatherings(Relation, Colour, All) :-
    findall(Chain, chain(Chain, Colour), Chains),
    components(Relation, Chains, All).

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
