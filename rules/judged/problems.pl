:- module(miai_problems,
          [ problem/3,                  % ?Side, ?Goal, ?Targets
            goal_about/3,               % +Chain, ?Goal, ?Targets
            goal_fight/4,               % +Goal, +Targets, +Distance, -Fight
            tempting/3                  % +Fight, +Side, ?Move
          ]).

/** <module> Reading a problem as a person does

A goal is `kill`, `live`, `race`, `capture`, `escape`, `connect` or `cut`.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/life)).
:- use_module(miai_rules(internal/reading)).
:- use_module(groups).
:- use_module(nearness).
:- use_module(surroundings).

%!  problem(?Side, ?Goal, ?Targets) is nondet.
%
%   What a position might ask of Side, the likeliest first: many stones in little
%   room, and then chains that are short of liberties. Nothing is read.

problem(Side, Goal, Targets) :-
    some_colour(Side),
    findall(Urgency-(Aim-Stones), likely(Side, Aim, Stones, Urgency), Found),
    sort(0, @>, Found, Ranked),
    member(_-(Goal-Targets), Ranked).

likely(Side, Goal, Targets, Urgency) :-
    distinct(Chains, (chain(Chain, Owner), companions([Chain], Chains))),
    \+ pass_alive(Chain),
    room(Chains, Room),
    Room < 60,
    count_stones(Chains, Stones),
    largest(Chains, Targets),
    (   Targets = [Main|_],
        is_roomy(Main)
    ->  Urgency is Stones / 10000
    ;   Urgency is Stones / (Room + 8) ** 1.5
    ),
    by_owner(Side, Owner, live, kill, Goal).
likely(Side, Goal, [Chain], Urgency) :-
    chain(Chain, Owner),
    liberties(Chain, Liberties),
    Liberties =< 4,
    size(Chain, Stones),
    (   once(( touches(Chain, X), touches(Chain, Y), X @< Y ))
    ->  true
    ;   Stones >= 3
    ),
    Urgency is Stones / (100 * (1 + Liberties)),
    by_owner(Side, Owner, escape, capture, Goal).

by_owner(Side, Side, Goal, _, Goal) :- !.
by_owner(_, _, _, Goal, Goal).

count_stones(Chains, Count) :-
    aggregate_all(count, (member(Chain, Chains), chain_stone(Chain, _)), Count).

%!  goal_about(+Chain, ?Goal, ?Targets) is nondet.
%
%   What the side to play might want with Chain: its group's life, its capture, or
%   its link to a stronger chain.

goal_about(Chain, Goal, Targets) :-
    stone(Chain, Owner),
    to_play(Side),
    (   elbow_room(Chain, Room),
        Room < 40,
        main_stones(Chain, Targets),
        by_owner(Side, Owner, live, kill, Found)
    ;   liberties(Chain, Liberties),
        Liberties =< 4,
        Targets = [Chain],
        by_owner(Side, Owner, escape, capture, Found)
    ;   limit(2, (near(Chain, Friend), liberties(Friend, More), More >= 4, \+ linked(Chain, Friend))),
        Targets = [Chain, Friend],
        by_owner(Side, Owner, connect, cut, Found)
    ),
    Goal = Found.

%!  goal_fight(+Goal, +Targets, +Distance, -Fight) is semidet.
%
%   Fight is what the search is asked. For `race`, Targets are the chain to kill
%   and then one's own. A fight keeps the outer stones that it takes as safe, so it
%   stays the same fight as moves are played. A group is out once it is Distance
%   steps away; the other predicates take 3.

goal_fight(Goal, Targets, Distance, Fight) :-
    memberchk(Goal, [kill, live]),
    life_goal(Targets, [], Distance, Fight).
goal_fight(race, [Rival|Own], Distance, Fight) :-
    life_goal([Rival], Own, Distance, Fight).
goal_fight(Goal, [Chain|_], _, Fight) :-
    memberchk(Goal, [capture, escape]),
    fight_for(Chain, Chain, Fight, _).
goal_fight(Goal, [X, Y], _, Fight) :-
    memberchk(Goal, [connect, cut]),
    fight_for(X, Y, Fight, _).

%!  tempting(+Fight, +Side, ?Move) is nondet.
%
%   Move is legal, and near the stones that are fought over or in the lens of what
%   the opponent would do there. The nearest come first.

tempting(Fight, Side, Move) :-
    distinct(Move, nearby(Fight, Side, Move)),
    legal(Side, Move).

nearby(Fight, _, Move) :-
    (   Fight = fight(X, Y, _)
    ->  member(Stone, [X, Y])
    ;   arg(1, Fight, Targets),
        member(Stone, Targets)
    ),
    liberty(Stone, Move).
nearby(Fight, Side, Move) :-
    opponent(Side, Opponent),
    as_hint(lens(Fight, Opponent, Points)),
    member(Move, Points).

%   deep_reading(-Problem): it is worth reading in idle time.

deep_reading(problem(Fight, Mover, full, [])) :-
    deep_fight(Fight),
    colour(Mover).

deep_fight(Fight) :-
    problem(black, Goal, [Target|_]),
    memberchk(Goal, [kill, live]),
    elbow_room(Target, Room),
    Room < 30,
    life_goal([Target], [], Fight).
deep_fight(fight(Chain, Chain, Owner)) :-
    between(2, 5, Liberties),
    liberties(Chain, Liberties),
    stone(Chain, Owner).
