:- module(miai_groups,
          [ linked/2,                   % ?X, ?Y
            likely_group/2,             % ?Colour, ?Chains
            family/2,                   % ?Colour, ?Chains
            main_stones/2,              % ?Chain, ?Chains
            group_stones/2,             % ?Chain, ?Chains
            elbow_room/2,               % ?Chain, ?Size
            companions/2,               % +Stones, -Chains
            largest/2,                  % +Chains, -Targets
            is_roomy/1,                 % +Chain
            room/2,                     % +Chains, -Size
            stones_and_liberties/2      % +Chains, -Points
          ]).

/** <module> Groups

Each kind of group is a connected component of one relation between chains:
linked/2, kin/2 or is_companion/2.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/capture)).
:- use_module(miai_rules(exact/connection)).
:- use_module(miai_rules(internal/reading)).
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

%   likely_group(?Colour, ?Chains): the links are read one at a time. See group/2.

likely_group(Colour, Chains) :-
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

%!  main_stones(?Chain, ?Chains) is nondet.
%
%   Chains are the large ones of Chain's group, whose loss would be no mere
%   sacrifice. To ask about the group, ask about these.
%
%       ?- main_stones(a3, Chains), dead(Chains).

main_stones(Chain, Chains) :-
    chain(Chain, _),
    names_chain(First, Chain),
    companions([Chain], Nearby),
    as_hint(grown([First], Nearby, Group)),
    largest(Group, Main),
    Chains = Main.

%!  group_stones(?Chain, ?Chains) is nondet.
%
%   As main_stones/2, but with no reading: chains are one group if they are near
%   each other, as the stones of a problem are.

group_stones(Chain, Chains) :-
    chain(Chain, _),
    companions([Chain], Nearby),
    largest(Nearby, Chains).

%   A group is taken in only until it is too large to give up. If it is connected to
%   more, reading will find that out.

grown(Chains, Nearby, Group) :-
    (   aggregate_all(count, (member(Chain, Chains), chain_stone(Chain, _)), Stones),
        Stones < 8,
        findall(Y, (member(X, Chains), holds_with(Nearby, Chains, X, Y)), [New|Others])
    ->  sort([New|Others], Added),
        ord_union(Chains, Added, More),
        grown(More, Nearby, Group)
    ;   Group = Chains
    ).

holds_with(Nearby, Known, X, Y) :-
    near(X, Y),
    memberchk(Y, Nearby),
    \+ memberchk(Y, Known),
    with_effort(contact, connected(X, Y)).

%!  elbow_room(?Chain, ?Size) is nondet.
%
%   Chain's group can reach Size empty points in four steps. The fewer, the more
%   likely it is to be in trouble.

elbow_room(Chain, Size) :-
    chain(Chain, _),
    companions([Chain], Chains),
    room(Chains, Size).

%   companions(+Stones, -Chains): the chains that live or die with Stones, as far as
%   one can tell without reading.

companions(Stones, Chains) :-
    maplist(names_chain, Firsts, Stones),
    components(is_companion, Firsts, Components),
    ord_union(Components, Chains).

is_companion(X, Y) :-
    near(X, Y),
    \+ goban:benson(Y),
    (   is_roomy(Y)
    ->  is_roomy(X)
    ;   true
    ).

%   A chain with this much round it is no part of a group that is shut in.

is_roomy(Chain) :-
    reach([Chain], 2, Space),
    Space >= 22.

%   largest(+Chains, -Targets): those whose loss would be no mere sacrifice, the
%   largest first.

largest(Chains, Targets) :-
    findall(Size-Member, (member(Member, Chains), size(Member, Size)), Sizes),
    sort(1, @>=, Sizes, Sorted),
    Sorted = [Largest-_|_],
    findall(Member, (member(Size-Member, Sorted), 2 * Size > Largest), Targets).

%   room(+Chains, -Size): how many empty points they reach in four steps.

room(Chains, Size) :-
    reach(Chains, 3, Size).

reach(Chains, Steps, Size) :-
    Chains = [First|_],
    stone(First, Owner),
    opponent(Owner, Opponent),
    stones_and_liberties(Chains, Inside),
    spread(not_stone(Opponent), Inside, Steps, Layers),
    aggregate_all(count, (member(Layer, [Inside|Layers]), member(Point, Layer), empty(Point)), Size).

not_stone(Colour, Point) :-
    \+ stone(Point, Colour).

stones_and_liberties(Chains, Points) :-
    findall(Point, (member(Chain, Chains), (chain_stone(Chain, Point) ; liberty(Chain, Point))), All),
    sort(All, Points).
