:- module(miai_siege,
          [ siege/3,                    % +Targets, +Rivals, -Fight
            besieged/2,                 % +Chain, -Chains
            core/2,                     % +Chain, -Targets
            room/2                      % +Chains, -Size
          ]).

/** <module> The setting of a fight for life

A reader of life and death doesn't ask whether the surrounding stones live. He
takes those that face the open as safe, and stops when the group gets out.

In siege(Targets, Owner, Safe, Exits, Aim), Safe has a stone of each such chain,
of either colour, and Exits are the nearest points of the open. Aim is `survive`,
for which a seki will do, or `live`.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(arguments).
:- use_module(board).
:- use_module(capture).
:- use_module(chains).
:- use_module(connection).
:- use_module(reading).
:- use_module(regions).

%   siege(+Targets, +Rivals, -Fight): any of Targets will do. Rivals are chains of
%   the opponent's that are in the fight too, so they are not taken as safe.

siege(Targets, Rivals, siege(Targets, Owner, Safe, Exits, survive)) :-
    Targets = [First|_],
    stone(First, Owner),
    gathered(Targets, Group),
    gathered(Rivals, Racing),
    stones_and_liberties(Group, Inside),
    layers(Inside, 5, Layers),
    ord_union(Layers, Around),
    outside(Around, Outside),
    findall(Chain, (member(Point, Around), stone(Point, _), names_chain(Chain, Point)), All),
    sort(All, Chains),
    ord_subtract(Chains, Racing, Others),
    include(faces_the_open(Outside), Others, Safe),
    exits(Inside, Owner, Safe, Outside, Exits).

%   besieged(+Chain, -Chains): the chains that live or die with Chain, as far as
%   one can tell without reading.

besieged(Chain, Chains) :-
    gathered([Chain], Chains).

gathered(Stones, Chains) :-
    maplist(names_chain, Firsts, Stones),
    components(comrade, Firsts, Components),
    ord_union(Components, Chains).

comrade(X, Y) :-
    near(X, Y),
    \+ goban:benson(Y).

%   core(+Chain, -Targets): the chains of Chain's group whose loss would be no
%   mere sacrifice, the largest first.

core(Chain, Targets) :-
    besieged(Chain, Chains),
    findall(Size-Member, (member(Member, Chains), size(Member, Size)), Sizes),
    sort(1, @>=, Sizes, Sorted),
    Sorted = [Largest-_|_],
    findall(Member, (member(Size-Member, Sorted), 2 * Size > Largest), Targets).

size(Chain, Size) :-
    aggregate_all(count, chain_stone(Chain, _), Size).

%   room(+Chains, -Size): how many empty points they reach in four steps.

room(Chains, Size) :-
    Chains = [First|_],
    stone(First, Owner),
    opponent(Owner, Opponent),
    stones_and_liberties(Chains, Inside),
    spread(not_stone(Opponent), Inside, 3, Layers),
    aggregate_all(count, (member(Layer, [Inside|Layers]), member(Point, Layer), empty(Point)), Size).

not_stone(Colour, Point) :-
    \+ stone(Point, Colour).

stones_and_liberties(Chains, Points) :-
    findall(Point, (member(Chain, Chains), (chain_stone(Chain, Point) ; liberty(Chain, Point))), All),
    sort(All, Points).

layers(Points, Count, Layers) :-
    spread(point, Points, Count, Layers).

%   spread(:IsOpen, +Points, +Count, -Layers): the points at each further step.

spread(IsOpen, Points, Count, Layers) :-
    spread(IsOpen, Points, Points, Count, Layers).

spread(_, _, _, 0, []) :- !.
spread(IsOpen, Seen, Front, Count, [Layer|Layers]) :-
    rim(Front, Rim),
    ord_subtract(Rim, Seen, New),
    include(IsOpen, New, Layer),
    ord_union(Seen, Layer, Now),
    Fewer is Count - 1,
    spread(IsOpen, Now, Layer, Fewer, Layers).

%   What lies beyond the group's liberties is the outside, unless it is a small
%   pocket, which is part of the eye space.

outside(Around, Outside) :-
    regions(Around, Regions),
    findall(Point, (member(Region, Regions), is_wide(Region), member(Point, Region)), Points),
    point_set(Points, Outside).

is_wide(Region) :-
    include(empty, Region, Empty),
    length(Empty, Count),
    Count >= 8.

faces_the_open(_, Chain) :-
    goban:benson(Chain),
    !.
faces_the_open(Outside, Chain) :-
    findall(Point, (liberty(Chain, Point), in_set(Outside, Point)), [_, _|_]),
    liberties(Chain, Count),
    (   Count >= 4
    ->  true
    ;   Count =:= 3,
        tentatively(at_a_glance(safe(Chain)))
    ).

%   An exit is three or more steps out, and no stone of the opponent's touches it.

exits(Inside, Owner, Safe, Outside, Exits) :-
    opponent(Owner, Opponent),
    findall(Stone, (member(Chain, Safe), chain_stone(Chain, Stone)), Stones),
    point_set(Stones, Walls),
    spread(not_in(Walls), Inside, 4, [_|Layers]),
    ord_union(Layers, Beyond),
    include(is_exit(Opponent, Outside), Beyond, Exits).

not_in(Set, Point) :-
    \+ in_set(Set, Point).

is_exit(Opponent, Outside, Point) :-
    in_set(Outside, Point),
    empty(Point),
    \+ ( adjacent(Point, Next), stone(Next, Opponent) ).
