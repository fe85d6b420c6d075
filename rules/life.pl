:- module(miai_life,
          [ alive/1,                    % ?Chain
            dead/1,                     % ?Chain
            seki/1,                     % ?Chain
            unsettled/1,                % ?Chain
            kills/2,                    % ?Chain, ?Move
            lives/2,                    % ?Chain, ?Move
            wins_race/3,                % ?Chain, ?Rival, ?Move
            survives_race/3,            % ?Chain, ?Rival, ?Move
            elbow_room/2,               % ?Chain, ?Size
            main_stones/2,              % ?Chain, ?Chains
            group_stones/2              % ?Chain, ?Chains
          ]).

/** <module> Life, death and seki

Each chain is exactly one of alive, dead, in seki and unsettled. In place of a
chain these take a list of chains, of which it is enough that one lives.

The outer stones that face the open are taken as safe, and the assumptions list
them. That a group gets out into the open is only ever `estimated`.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(arguments).
:- use_module(board).
:- use_module(chains).
:- use_module(connection).
:- use_module(evidence).
:- use_module(eyes).
:- use_module(reading).
:- use_module(siege).

%!  alive(?Chain) is nondet.
%
%   Chain makes two eyes or gets out, even if the opponent moves first.

alive(Chain) :-
    targets(Chain, Targets),
    (   member(Target, Targets),
        pass_alive(Target)
    ->  true
    ;   siege(Targets, [], Fight),
        (   has_a_way_out(Fight),
            member(Target, Targets),
            two_eyes(Target)
        ->  true
        ;   standing(Fight, alive)
        )
    ).

% Reading could do no better than to estimate.
has_a_way_out(siege(_, _, _, [_|_], _)).

%!  dead(?Chain) is nondet.
%
%   Chain can be killed, even if its owner moves first.

dead(Chain) :-
    fight_for_life(Chain, Fight, Owner, Attacker, Owner),
    wins_second(Fight, Attacker).

%!  seki(?Chain) is nondet.
%
%   Chain can't be killed, but only because neither side dares to play.

seki(Chain) :-
    fight_for_life(Chain, Fight, _, Attacker, Attacker),
    standing(Fight, seki).

standing(Fight, Standing) :-
    Fight = siege(_, Owner, _, _, _),
    opponent(Owner, Attacker),
    wins_second(Fight, Owner),
    (   lives_outright(Fight, Attacker)
    ->  Standing = alive
    ;   Standing = seki
    ).

%!  unsettled(?Chain) is nondet.
%
%   Chain lives or dies according to who moves first.

unsettled(Chain) :-
    fight_for_life(Chain, Fight, Owner, Attacker, Attacker),
    \+ wins_second(Fight, Owner),
    \+ wins_second(Fight, Attacker).

%!  kills(?Chain, ?Move) is nondet.
%
%   Once the opponent has played Move, Chain is dead.
%
%       ?- best(kills(a3, Move)).

kills(Chain, Move) :-
    maybe_move(Move),
    fight_for_life(Chain, Fight, _, Attacker, Attacker),
    winning_move(Fight, Attacker, Move).

%!  lives(?Chain, ?Move) is nondet.
%
%   Once its owner has played Move, Chain is alive or in seki.

lives(Chain, Move) :-
    maybe_move(Move),
    fight_for_life(Chain, Fight, Owner, _, Owner),
    winning_move(Fight, Owner, Move).

%!  wins_race(?Chain, ?Rival, ?Move) is nondet.
%
%   Chain's owner kills Rival by starting with Move, with Chain's own group at
%   stake and not taken as safe.

wins_race(Chain, Rival, Move) :-
    racing(Chain, Rival, Owner, Move),
    siege([Rival], [Chain], Fight),
    winning_move(Fight, Owner, Move).

%!  survives_race(?Chain, ?Rival, ?Move) is nondet.
%
%   Once its owner has played Move, Chain wins its race with Rival or has a seki.

survives_race(Chain, Rival, Move) :-
    racing(Chain, Rival, Owner, Move),
    siege([Chain], [Rival], Fight),
    winning_move(Fight, Owner, Move).

racing(Chain, Rival, Owner, Move) :-
    maybe_move(Move),
    (   nonvar(Chain), nonvar(Rival)
    ->  maybe_point(Rival)
    ;   touches(Chain, Rival)
    ),
    stone(Chain, Owner),
    opponent(Owner, Opponent),
    stone(Rival, Opponent).

%!  main_stones(?Chain, ?Chains) is nondet.
%
%   Chains are the large ones of Chain's group, whose loss would be no mere
%   sacrifice. To ask about the group, ask about these. Unless that is Chain alone,
%   the choice is `estimated`.
%
%       ?- main_stones(a3, Chains), dead(Chains).

main_stones(Chain, Chains) :-
    chain(Chain, _),
    names_chain(First, Chain),
    besieged(Chain, Nearby),
    tentatively(grown([First], Nearby, Group)),
    largest(Group, Main),
    (   Main == [First]
    ->  true
    ;   estimated
    ),
    Chains = Main.

%!  group_stones(?Chain, ?Chains) is nondet.
%
%   As main_stones/2, but with no reading: chains are one group if they are near
%   each other, as the stones of a problem are.

group_stones(Chain, Chains) :-
    chain(Chain, _),
    estimated,
    besieged(Chain, Nearby),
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
    barely(connected(X, Y)).

%!  elbow_room(?Chain, ?Size) is nondet.
%
%   Chain's group can reach Size empty points in four steps. The fewer, the more
%   likely it is to be in trouble.

elbow_room(Chain, Size) :-
    chain(Chain, _),
    besieged(Chain, Chains),
    room(Chains, Size).

fight_for_life(Chain, Fight, Owner, Attacker, Mover) :-
    each_planned(Chain, setting(Chain, Fight, Owner, Attacker), Fight, Mover).

setting(Chain, Fight, Owner, Attacker) :-
    targets(Chain, Targets),
    siege(Targets, [], Fight),
    Fight = siege(_, Owner, _, _, _),
    opponent(Owner, Attacker).

targets(Chains, Chains) :-
    is_list(Chains),
    !,
    must_be(ground, Chains),
    maybe_points(Chains),
    Chains = [First|_],
    stone(First, Colour),
    forall(member(Chain, Chains), stone(Chain, Colour)).
targets(Chain, [Chain]) :-
    chain(Chain, _).
