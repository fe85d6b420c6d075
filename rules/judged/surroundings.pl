:- module(miai_surroundings,
          [ life_goal/3,                % +Targets, +Rivals, -Fight
            life_goal/4                 % +Targets, +Rivals, +Distance, -Fight
          ]).

/** <module> The setting of a fight for life

A reader of life and death doesn't ask whether the surrounding stones live. He
takes those that face the open as safe, and stops when the group gets out.

In life(Targets, Owner, Safe, Exits, Aim), Safe has a stone of each such chain,
of either colour, and Exits are the nearest points of the open. Aim is `survive`,
for which a seki will do, or `live`.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/connection)).
:- use_module(miai_rules(internal/reading)).
:- use_module(groups).
:- use_module(nearness).

%   life_goal(+Targets, +Rivals, -Fight): any of Targets will do. Rivals are chains of
%   the opponent's that are in the fight too, so they are not taken as safe.

life_goal(Targets, Rivals, Fight) :-
    life_goal(Targets, Rivals, 3, Fight).

%   The open begins Distance steps from the group.

life_goal(Targets, Rivals, Distance, life(Targets, Owner, Safe, Exits, survive)) :-
    Targets = [First|_],
    stone(First, Owner),
    companions(Targets, Group),
    companions(Rivals, Racing),
    stones_and_liberties(Group, Inside),
    Depth is Distance + 2,
    spread(point, Inside, Depth, Layers),
    ord_union([Inside|Layers], Around),
    findall(Chain, (member(Point, Around), stone(Point, _), names_chain(Chain, Point)), All),
    sort(All, Chains),
    ord_union(Group, Racing, Fighting),
    ord_subtract(Chains, Fighting, Others),
    point_set(Inside, Within),
    maplist(degree, Around, Degrees),
    max_list(Degrees, Full),
    convlist(prospect(Within, Full), Others, Prospects),
    safe_chains(Prospects, Safe),
    exits(Inside, Owner, Full, Safe, Distance, Exits).

%   A chain that was assumed safe falls if it can be captured. One that is short of
%   liberties also falls if it loses a race with the targets, or is killed. One or two
%   stones fall even if that takes an extra move, which the fight may give for free.
%   On a small board they have nowhere to run to, however many liberties they have.

miai_reading:falls(Chain, _, _) :-
    is_small_board,
    size(Chain, Size),
    Size =< 2.
miai_reading:falls(Chain, Targets, Lens) :-
    stone(Chain, Owner),
    opponent(Owner, Attacker),
    attack(Chain, Owner, Targets, Lens, Free, Fight),
    after(Free, with_effort(attack, with_ko(wins_first(Fight, Attacker)))).

attack(Chain, Owner, _, _, [], fight(Chain, Chain, Owner)).
attack(Chain, Owner, _, Lens, [Attacker-Move], fight(Chain, Chain, Owner)) :-
    size(Chain, Size),
    Size =< 2,
    liberties(Chain, Count),
    Count =< 4,
    liberty(Chain, Move),
    memberchk(Move, Lens),
    opponent(Owner, Attacker).
attack(Chain, Owner, Targets, _, [], Fight) :-
    liberties(Chain, Count),
    Count =< 6,
    findall(Target, (member(Target, Targets), stone(Target, Colour), Colour \== Owner), Rivals),
    life_goal([Chain], Rivals, Fight).

%   A chain that only has room along the edge is inside the group's eye space, if
%   others of its side reach further.

safe_chains(Prospects, Safe) :-
    findall(Chain, ( member(Chain-Prospect, Prospects),
                     \+ ( Prospect == edge,
                          stone(Chain, Colour),
                          member(Other-inland, Prospects),
                          stone(Other, Colour)
                        )
                   ), Safe).

%   A chain faces the open if it has room of its own, away from the group.

prospect(_, _, Chain, Chain-alive) :-
    goban:benson(Chain),
    !.
prospect(Inside, Full, Chain, Chain-Prospect) :-
    liberties(Chain, Count),
    Count >= 3,
    findall(Point, (liberty(Chain, Point), \+ in_set(Inside, Point)), Outer),
    Outer = [_, _|_],
    stone(Chain, Colour),
    opponent(Colour, Opponent),
    spread(is_free(Opponent, Inside), Outer, 3, Layers),
    append([Outer|Layers], Reached),
    aggregate_all(count, (member(Point, Reached), empty(Point)), Room),
    Room >= 9,
    (   (   Count >= 9
        ;   call_nth(( member(Point, Reached),
                       is_inland(Full, Point),
                       \+ same_chain(Point, Chain)
                     ), 5)
        )
    ->  Prospect = inland
    ;   Prospect = edge
    ),
    once(( Count >= 4
         ; \+ touches(Chain, _)
         ; \+ in_contact(Chain, Inside),
           near(Chain, Friend),
           liberties(Friend, More),
           More >= 4,
           as_hint(at_a_glance(connected(Chain, Friend)))
         )).

%   Such a chain with three liberties may be what the problem is about.

in_contact(Chain, Inside) :-
    chain_stone(Chain, Stone),
    adjacent(Stone, Next),
    stone(Next, _),
    in_set(Inside, Next),
    !.

is_free(Opponent, Inside, Point) :-
    \+ stone(Point, Opponent),
    \+ in_set(Inside, Point).

%   An exit is away from the opponent's stones, and from the edge: to crawl along
%   that is not to get out.

exits(Inside, Owner, Full, Safe, Distance, Exits) :-
    opponent(Owner, Opponent),
    findall(Stone, (member(Chain, Safe), chain_stone(Chain, Stone)), Stones),
    point_set(Stones, Walls),
    Depth is Distance + 1,
    spread(not_in(Walls), Inside, Depth, Layers),
    once(append(_, [A, B, C], Layers)),
    ord_union([A, B, C], Beyond),
    include(is_exit(Opponent, Full), Beyond, Exits).

not_in(Set, Point) :-
    \+ in_set(Set, Point).

is_exit(Opponent, Full, Point) :-
    empty(Point),
    is_inland(Full, Point),
    \+ ( adjacent(Point, Next), stone(Next, Opponent) ).

is_inland(Full, Point) :-
    degree(Point, Full),
    forall(adjacent(Point, Next), degree(Next, Full)).
