:- module(miai_main_stones,
          [ elbow_room/2,               % ?Chain, ?Size
            main_stones/2,              % ?Chain, ?Chains
            group_stones/2              % ?Chain, ?Chains
          ]).

/** <module> Which stones a question about a group is about
*/

:- use_module(library(aggregate)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(miai_rules(exact/chains)).
:- use_module(miai_rules(exact/connection)).
:- use_module(miai_rules(internal/arguments)).
:- use_module(miai_rules(internal/evidence)).
:- use_module(miai_rules(internal/reading)).
:- use_module(nearness).
:- use_module(surroundings).

%!  main_stones(?Chain, ?Chains) is nondet.
%
%   Chains are the large ones of Chain's group, whose loss would be no mere
%   sacrifice. To ask about the group, ask about these.
%
%       ?- main_stones(a3, Chains), dead(Chains).

main_stones(Chain, Chains) :-
    chain(Chain, _),
    names_chain(First, Chain),
    near_group(Chain, Nearby),
    as_hint(grown([First], Nearby, Group)),
    largest(Group, Main),
    Chains = Main.

%!  group_stones(?Chain, ?Chains) is nondet.
%
%   As main_stones/2, but with no reading: chains are one group if they are near
%   each other, as the stones of a problem are.

group_stones(Chain, Chains) :-
    chain(Chain, _),
    near_group(Chain, Nearby),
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
    near_group(Chain, Chains),
    room(Chains, Size).
