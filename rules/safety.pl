:- module(miai_safety,
          [ secure/2,                   % ?Colour, ?Point
            pass_secure/2               % ?Colour, ?Point
          ]).

/** <module> Points that are proved to be one side's

Nothing here rests on a judgement, or on an assumption about other stones.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(arguments).
:- use_module(board).
:- use_module(chains).
:- use_module(connection).
:- use_module(evidence).
:- use_module(eyes).
:- use_module(reading).
:- use_module(regions).
:- use_module(siege).

%!  pass_secure(?Colour, ?Point) is nondet.
%
%   Point is Colour's even if he never answers: it has a pass-alive stone, or lies
%   among such stones with no room for the opponent's two eyes.

pass_secure(Colour, Point) :-
    maybe_point(Point),
    some_colour(Colour),
    remembered(pass_secured(Colour, Points)),
    point_in(Point, Points).

pass_secured(Colour, Points) :-
    findall(Chain, (chain(Chain, Colour), pass_alive(Chain)), Chains),
    with_territory(Chains, Points).

%!  secure(?Colour, ?Point) is nondet.
%
%   Colour keeps Point if he answers when he must, and keeps all such points at
%   once. Each chain is read to two eyes, or to a secure chain, in a lens that it
%   shares with no other. A point that is not shown to be secure may yet be safe.
%
%       ?- secure(black, Point).

secure(Colour, Point) :-
    maybe_point(Point),
    some_colour(Colour),
    remembered(secured(Colour, Points)),
    point_in(Point, Points).

secured(Colour, Points) :-
    findall(Count-Chain, (chain(Chain, Colour), liberties(Chain, Count)), Pairs),
    sort(1, @>=, Pairs, Sorted),
    pairs_values(Sorted, Chains),
    partition(pass_alive, Chains, Living, Others),
    findall(Point, (pass_secure(Colour, Point), empty(Point)), Eyes),
    joining(Living, Others, Rest, held(Living, Eyes), Joined),
    spread_life(Rest, Joined, Seen),
    Seen = held(Plain, _),
    subtract(Rest, Plain, Doubtful),
    read_on(Doubtful, [], Seen, held(Safe, _)),
    with_territory(Safe, Points).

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
        at_a_glance(attacked(Chain, Before, won(Owner, _, _, _), _)),
        stone(Chain, Owner)
    ->  (   with_care(proof_apart(Chain, Before, Living))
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
    stone(Chain, Owner),
    attacked(Chain, held(Safe, Used), won(Owner, _, none, true), Fight-Attacker),
    avoiding(Used, tentatively(lens_apart(Fight, Attacker, Used, Lens))),
    ord_union(Used, Lens, More).

attacked(Chain, held(Safe, Used), Outcome, Fight-Attacker) :-
    stone(Chain, Owner),
    opponent(Owner, Attacker),
    Fight = siege([Chain], Owner, Safe, [], survive),
    avoiding(Used, tentatively(reading(Fight, Attacker, Outcome))).

with_territory([], []) :- !.
with_territory(Chains, Points) :-
    findall(Stone, (member(Chain, Chains), chain_stone(Chain, Stone)), Stones),
    point_set(Stones, Walls),
    findall(Point, (point(Point), \+ in_set(Walls, Point)), Others),
    regions(Others, Regions),
    include(is_cramped(Walls), Regions, Inside),
    append([Stones|Inside], All),
    sort(All, Points).

%   In a dead end, stones without two eyes may yet capture back for ever.

is_cramped(Walls, Region) :-
    exclude(is_beside(Walls), Region, Inner),
    (   Inner = [Point]
    ->  once(( adjacent(Point, A), adjacent(Point, B), A \== B ))
    ;   Inner == []
    ).
