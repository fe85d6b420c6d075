:- module(miai_regions,
          [ component/3,                % :Step, +Start, -Nodes
            components/3,               % :Step, +Nodes, -Components
            regions/2,                  % +Points, -Regions
            degree/2,                   % +Point, ?Degree
            rim/2,                      % +Region, -Points
            spread/4,                   % :IsOpen, +Points, +Count, -Layers
            point_set/2,                % +Points, -Set
            in_set/2,                   % +Set, +Point
            is_beside/2,                % +Set, +Point
            surrounding/2,              % +Region, ?Owner
            divided/3,                  % :Settles, +Region, -Regions
            has_at_most/2,              % +Empties, +Region
            size/2,                     % +Chain, -Stones
            is_small_board/0
          ]).

/** <module> Connected sets of points

Plain graph work for the levels above. Sets that are searched often are indexed,
so that the time grows no faster than the board.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(miai_rules(exact/board)).
:- use_module(miai_rules(exact/chains)).

:- meta_predicate component(2, +, -), components(2, +, -), spread(1, +, +, -), divided(2, +, -).

%   component(:Step, +Start, -Nodes): all that call(Step, From, To) leads to.

component(Step, Start, Nodes) :-
    components(Step, [Start], [Nodes]).

components(Step, Nodes, Components) :-
    setup_call_cleanup(trie_new(Seen),
                       findall(Component, new_component(Step, Nodes, Seen, Component), All),
                       trie_destroy(Seen)),
    Components = All.

new_component(Step, Nodes, Seen, Component) :-
    member(Start, Nodes),
    trie_insert(Seen, Start),
    flood([Start], Step, Seen, Reached),
    sort(Reached, Component).

flood([], _, _, []).
flood([Node|Nodes], Step, Seen, [Node|Reached]) :-
    findall(Next, (call(Step, Node, Next), trie_insert(Seen, Next)), Frontier, Nodes),
    flood(Frontier, Step, Seen, Reached).

%   regions(+Points, -Regions): the parts that Points fall into on the board.

regions(Points, Regions) :-
    point_set(Points, Set),
    components(step_within(Set), Points, Regions).

step_within(Set, Point, Next) :-
    adjacent(Point, Next),
    in_set(Set, Next).

%   rim(+Region, -Points): the points outside Region that are next to it.

rim(Region, Points) :-
    findall(Next, (member(Point, Region), adjacent(Point, Next)), All),
    sort(All, Around),
    ord_subtract(Around, Region, Points).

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

point_set(Points, Set) :-
    findall(Point-in, member(Point, Points), Pairs),
    sort(Pairs, Distinct),
    dict_pairs(Set, points, Distinct).

in_set(Set, Point) :-
    get_dict(Point, Set, _).

is_beside(Set, Point) :-
    adjacent(Point, Next),
    in_set(Set, Next),
    !.

degree(Point, Degree) :-
    goban:neighbours(Point, Neighbours),
    length(Neighbours, Degree).

size(Chain, Size) :-
    aggregate_all(count, chain_stone(Chain, _), Size).

is_small_board :-
    goban:all_points(Points),
    length(Points, Count),
    Count =< 30.

%   surrounding(+Region, ?Owner): whose stones alone are round it, or `none`.

surrounding(Region, Owner) :-
    rim(Region, Rim),
    (   setof(Colour, Stone^(member(Stone, Rim), stone(Stone, Colour)), [Only]),
        \+ ( member(Point, Region), stone(Point, Only) )
    ->  Owner = Only
    ;   Owner = none
    ).

%   In region(Points, Black, White), the last two are the settled points round it.

has_at_most(Limit, region(Points, _, _)) :-
    include(empty, Points, Empty),
    length(Empty, Size),
    Size =< Limit.

%   divided(:Settles, +Region, -Regions): what is left without the settled points.

divided(Settles, region(Points, Black, _), Regions) :-
    include(call(Settles, black), Points, NewBlack),
    include(call(Settles, white), Points, NewWhite),
    ord_union(NewBlack, NewWhite, Settled),
    ord_subtract(Points, Settled, Open),
    append(Black, NewBlack, Blacks),
    point_set(Blacks, IsBlack),
    regions(Open, Parts),
    maplist(walled(IsBlack), Parts, Regions).

walled(IsBlack, Points, region(Points, Black, White)) :-
    rim(Points, Rim),
    partition(in_set(IsBlack), Rim, Black, White).
