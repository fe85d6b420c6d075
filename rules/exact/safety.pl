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
:- use_module(miai_rules(internal/reading)).
:- use_module(miai_rules(judged/nearness)).
:- use_module(asking).
:- use_module(life).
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
%   read to two eyes, or to a secure chain, in a lens that it shares with no other.
%   They are as many as a second or two of reading finds, and there may be more.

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
    as_hint(held_with(Others, held(Living, Eyes), held(Safe, Used))),
    with_territory(Safe, Used, Points).

%   A region may be an eye without being secure, if it has the opponent's stones in it.

eye_points(Colour, Living, Eyes) :-
    weighed(maplist(pass_alive, Living), [_, Lens, _]),
    findall(Point, ((pass_secure(Colour, Point) ; member(Point, Lens)), empty(Point)), All),
    sort(All, Eyes).

%   Judgement chooses what to read, but a chain is added only by proof_apart/3,
%   which takes a theorem. What that assumes safe has had its own.

held_with(Chains, Start, Held) :-
    Start = held(Living, _),
    joining(Living, Chains, Rest, Start, Joined),
    spread_life(Rest, Joined, Seen),
    Seen = held(Plain, _),
    subtract(Rest, Plain, Doubtful),
    read_on(Doubtful, [], Seen, Held).

%   In held(Safe, Used), the chains Safe have proofs that rest on the empty points
%   Used. To join a safe chain takes fewer points than to make eyes, so it comes first.

spread_life([], Held, Held).
spread_life([Chain|Chains], Before, After) :-
    (   has_room_for_eyes(Chain),
        at_a_glance(proof_apart(Chain, Before, Living))
    ->  joining([Chain], Chains, Others, Living, Joined)
    ;   Others-Joined = Chains-Before
    ),
    spread_life(Others, Joined, After).

%   A large territory gives eyes in many ways, and so takes long to read. Each group
%   that looks alive gets one such reading.

read_on([], _, Held, Held).
read_on([Chain|Chains], Failed, Before, After) :-
    (   \+ ( near(Chain, Friend), memberchk(Friend, Failed) ),
        has_room_for_eyes(Chain),
        at_a_glance(survives(Chain, Before, _, _))
    ->  (   with_effort(life, proof_apart(Chain, Before, Living))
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

joining([], Chains, Chains, Held, Held) :- !.
joining(New, Chains, Others, Before, After) :-
    foldl(join(New), Chains, Before, Joined),
    Joined = held(Safe, _),
    intersection(Chains, Safe, Newer),
    subtract(Chains, Newer, Rest),
    joining(Newer, Rest, Others, Joined, After).

join(Friends, Chain, Before, After) :-
    (   once(( near(Chain, Friend), memberchk(Friend, Friends) )),
        at_a_glance(proof_apart(Chain, Before, After))
    ->  true
    ;   After = Before
    ).

proof_apart(Chain, held(Safe, Used), held([Chain|Safe], More)) :-
    survives(Chain, held(Safe, Used), Fight, Attacker),
    for_two_eyes(Fight, Stricter),
    stone(Chain, Owner),
    avoiding(Used, ( wins_second(Stricter, Owner), lens_apart(Stricter, Attacker, Used, Lens) )),
    ord_union(Used, Lens, More).

survives(Chain, held(Safe, Used), Fight, Attacker) :-
    stone(Chain, Owner),
    opponent(Owner, Attacker),
    Fight = life([Chain], Owner, Safe, [], survive),
    avoiding(Used, wins_second(Fight, Owner)).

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
%   the wall. No other proof may need them.

is_sheltered(Used, Walls, Region) :-
    partition(is_beside(Walls), Region, Beside, Inner),
    include(empty, Beside, Liberties),
    ord_subtract(Liberties, Used, Free),
    foldl(shelter, Inner, Free-[]-[], _-_-Exposed),
    is_no_life(Exposed).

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
