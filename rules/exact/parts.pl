:- module(miai_parts, [living_parts/4, safe_chains/2, used_points/2]).

/** <module> The life of all of one side's chains at once, proved by parts

In part(Chains, Lens, Walls), the owner can give all of Chains two eyes, or join them to
Walls, which belong to other parts. The proof rests on the empty points Lens. No two parts
share such a point, and none rests on itself through others, so all can be kept at once.
Parts that would share one depend on each other, and are merged: they are read as one
fight (Niu and Müller, 2004).

The first part has the pass-alive chains. They need no answers, so its points are only kept
free of the owner's stones.

Judgement chooses what to read, but a part is made only by proved_part/4, from a theorem.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/reading)).
:- use_module(miai_rules(judged/nearness)).
:- use_module(asking).

%   living_parts(+Living, +Eyes, +Others, -Parts): Others are the chains that are not pass-alive.

living_parts(Living, Eyes, Others, Parts) :-
    joining(Living, Others, Rest, [part(Living, Eyes, [])], Joined),
    spread_life(Rest, Joined, Seen),
    safe_chains(Seen, Safe),
    subtract(Rest, Safe, Doubtful),
    read_on(Doubtful, [], Seen, Parts).

safe_chains(Parts, Safe) :-
    findall(Chain, (member(part(Chains, _, _), Parts), member(Chain, Chains)), All),
    sort(All, Safe).

used_points(Parts, Used) :-
    findall(Lens, member(part(_, Lens, _), Parts), Lenses),
    ord_union(Lenses, Used).

%   To join a safe chain takes fewer points than to make eyes, so it comes first.

spread_life([], Parts, Parts).
spread_life([Chain|Chains], Before, After) :-
    (   has_room_for_eyes(Chain),
        at_a_glance(with_chain(Chain, Before, Living))
    ->  joining([Chain], Chains, Others, Living, Joined)
    ;   Others-Joined = Chains-Before
    ),
    spread_life(Others, Joined, After).

%   A large territory gives eyes in many ways, and so takes long to read. Each group
%   that looks alive gets one such reading.

read_on([], _, Parts, Parts).
read_on([Chain|Chains], Failed, Before, After) :-
    (   \+ ( near(Chain, Friend), memberchk(Friend, Failed) ),
        has_room_for_eyes(Chain),
        Before = [First|_],
        at_a_glance(survives(Chain, Before, [First]))
    ->  (   with_effort(life, with_chain(Chain, Before, Living))
        ->  joining([Chain], Chains, Others, Living, Joined),
            read_on(Others, Failed, Joined, After)
        ;   read_on(Chains, [Chain|Failed], Before, After)
        )
    ;   read_on(Chains, Failed, Before, After)
    ).

has_room_for_eyes(Chain) :-
    size(Chain, Size),
    Size >= 3.

%   joining(+New, +Chains, -Others, +Before, -After): join what can be to the New.

joining([], Chains, Chains, Parts, Parts) :- !.
joining(New, Chains, Others, Before, After) :-
    foldl(join(New), Chains, Before, Joined),
    safe_chains(Joined, Safe),
    intersection(Chains, Safe, Newer),
    subtract(Chains, Newer, Rest),
    joining(Newer, Rest, Others, Joined, After).

join(Friends, Chain, Before, After) :-
    (   once(( near(Chain, Friend), memberchk(Friend, Friends) )),
        with_effort(link, with_chain(Chain, Before, After))
    ->  true
    ;   After = Before
    ).

%   with_chain(+Chain, +Before, -After): in a part of its own, or merged with its rivals.

with_chain(Chain, [First|Parts], [First|After]) :-
    proved_part([Chain], [First|Parts], [First], Alone),
    partition(shares_a_point(Alone), Parts, Rivals, Others),
    (   Rivals == []
    ->  After = [Alone|Parts]
    ;   proved_part([Chain], [First|Parts], [First|Parts], Apart),
        \+ ( member(Part, Parts), shares_a_point(Apart, Part) )
    ->  After = [Apart|Parts]
    ;   merged(Chain, First, Rivals, Others, After)
    ).

merged(Chain, First, Rivals, Others, After) :-
    safe_chains(Rivals, Chains),
    length(Chains, Count),
    Count < 6,                          % more are seldom read out
    not_resting_on(Chains, Others, Walls),
    with_effort(life, proved_part([Chain|Chains], [First|Walls], [First|Others], Merged)),
    partition(shares_a_point(Merged), Others, More, Rest),
    (   More == []
    ->  After = [Merged|Others]
    ;   append(Rivals, More, All),
        merged(Chain, First, All, Rest, After)
    ).

shares_a_point(part(_, Lens, _), part(_, Other, _)) :-
    ord_intersect(Lens, Other).

not_resting_on(Chains, Parts, Independent) :-
    partition(rests_on(Chains), Parts, Resting, Others),
    (   Resting == []
    ->  Independent = Parts
    ;   safe_chains(Resting, More),
        not_resting_on(More, Others, Independent)
    ).

rests_on(Chains, part(_, _, Walls)) :-
    member(Wall, Walls),
    member(Chain, Chains),
    same_chain(Wall, Chain),
    !.

%   proved_part(+Chains, +Walls, +Avoided, -Part): the chains of the parts Walls are safe, and
%   the owner keeps off the points of the parts Avoided.

proved_part(Chains, Walls, Avoided, part(Chains, Lens, Assumed)) :-
    safe_chains(Walls, Safe),
    used_points(Avoided, Barred),
    used_points(Walls, Used),
    Chains = [Chain|Others],
    stone(Chain, Owner),
    opponent(Owner, Attacker),
    (   Others == []
    ->  survives(Chain, Walls, Avoided),
        Fight = life(Chains, Owner, Safe, [], live)
    ;   Fight = life(Chains, Owner, Safe, [], all)
    ),
    avoiding(Barred, (wins_second(Fight, Owner), least_lens(Fight, Attacker, Used, Lens, Assumed))).

survives(Chain, Walls, Avoided) :-
    safe_chains(Walls, Safe),
    used_points(Avoided, Barred),
    stone(Chain, Owner),
    avoiding(Barred, wins_second(life([Chain], Owner, Safe, [], survive), Owner)).
