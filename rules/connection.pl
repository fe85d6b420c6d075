:- module(miai_connection,
          [ miai_connected/2,           % ?X, ?Y
            connected/2,                % ?X, ?Y
            connection_path/3,          % ?X, ?Y, ?Points
            cut/3,                      % ?X, ?Y, ?Move
            connects/3,                 % ?X, ?Y, ?Move
            can_connect/2,              % ?Colour, ?Point
            near/2,                     % ?X, ?Y
            linked/2,                   % ?X, ?Y
            group/2,                    % ?Colour, ?Chains
            family/2                    % ?Colour, ?Chains
          ]).

/** <module> Which chains hold together, and which points they can reach

Where X or Y is free, it ranges over other chains that could be connected: those
nearby, and those of the same group.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module(arguments).
:- use_module(board).
:- use_module(capture).
:- use_module(chains).
:- use_module(evidence).
:- use_module(reading).
:- use_module(regions).

%!  miai_connected(?X, ?Y) is nondet.
%
%   Chains X and Y share two liberties: if the opponent takes one, the other
%   joins them. This is the shape of a bamboo joint or a diagonal. Whether it
%   holds is for connected/2 to say.

miai_connected(X, Y) :-
    maybe_point(Y),
    chain(X, Colour),
    findall(Friend, (liberty(X, Point), liberty(Friend, Point), stone(Friend, Colour)), Sharers),
    msort(Sharers, Sorted),
    clumped(Sorted, Counts),
    member(Friend-Shared, Counts),
    Shared >= 2,
    \+ same_chain(X, Friend),
    names_chain(Y, Friend).

%!  connected(?X, ?Y) is nondet.
%
%   With the opponent to move, the owner can make X and Y one chain that is not
%   then capturable.
%
%       ?- connected(d4, Y).

connected(X, Y) :-
    friends(X, Y),
    (   manner(manner(glance, Role, [])),
        is_plainly_connected(X, Y)
    ->  ( Role == evidence -> estimated ; true )
    ;   relay(X, Y, Links)
    ->  forall(member(A-B, Links), read_connected(A, B))
    ;   read_connected(X, Y)
    ).

%   A glance would find no more: joining leaves the chain too many liberties to chase.

is_plainly_connected(X, Y) :-
    liberties(X, Own),
    (   same_chain(X, Y)
    ->  Own >= 4
    ;   findall(Point, (liberty(X, Point), liberty(Y, Point)), [_, _|More]),
        length(More, Others),
        liberties(Y, Theirs),
        Own + Theirs - Others >= 7
    ).

read_connected(X, Y) :-
    fight_for(X, Y, Fight, Owner),
    wins_second(Fight, Owner).

%   relay(+X, +Y, -Links): Teuber's rule, that connections add up. It is sound
%   only if their lenses share no empty point, because two moves that each
%   threaten nothing may together threaten both. Elsewhere the links are read
%   together. (A stone that one proof captures has all its liberties in that lens,
%   so it can't be in the other.)

relay(X, Y, Links) :-
    manner(manner(full, _, [])),
    \+ same_chain(X, Y),
    \+ near(X, Y),
    tentatively(at_a_glance(within_reach(X, Y))),
    names_chain(Start, X),
    tentatively(relay(Start, Y, [Start], [], Links)).

relay(X, Y, _, Used, []) :-
    same_chain(X, Y),
    maplist(empty, Used).               % which puts them in the query's lens
relay(X, Y, Visited, Used, [X-Next|Links]) :-
    length(Visited, Length),
    Length =< 6,
    near(X, Next),
    \+ memberchk(Next, Visited),
    at_a_glance(read_connected(X, Next)),
    fight_for(X, Next, Fight, Owner),
    opponent(Owner, Cutter),
    reading(Fight, Cutter, won(Owner, _, none, true)),
    lens_apart(Fight, Cutter, Used, Lens),
    ord_union(Lens, Used, Now),
    relay(Next, Y, [Next|Visited], Now, Links).

%   Stones that are many moves apart are not worth trying a relay for.

within_reach(X, Y) :-
    component(glanced_link, X, Chains),
    member(Chain, Chains),
    same_chain(Chain, Y),
    !.

glanced_link(X, Y) :-
    near(X, Y),
    read_connected(X, Y).

%   friends(?X, ?Y): two stones of a colour that are given, or worth asking about.

friends(X, Y) :-
    nonvar(X),
    nonvar(Y),
    !,
    maybe_point(Y),
    stone(X, Colour),
    stone(Y, Colour).
friends(X, Y) :-
    var(X),
    nonvar(Y),
    !,
    friends(Y, X).
friends(X, Y) :-
    chain(X, Colour),
    (   is_small_board
    ->  chain(Y, Colour),
        \+ same_chain(X, Y)
    ;   estimated,                      % chains that are not tried might be connected too
        distinct(Y, (near(X, Y) ; in_group_with(X, Y)))
    ).

is_small_board :-
    goban:all_points(Points),
    length(Points, Count),
    Count =< 30.

in_group_with(X, Y) :-
    names_chain(First, X),
    component(linked, First, Chains),
    member(Y, Chains),
    Y \== First.

%!  connection_path(?X, ?Y, ?Points) is nondet.
%
%   X and Y are connected, and Points are where their owner may have to play to
%   join them.

connection_path(X, Y, Points) :-
    maybe_points(Points),
    connected(X, Y),
    (   relay(X, Y, Links)
    ->  true
    ;   Links = [X-Y]
    ),
    findall(Path, (member(A-B, Links), fight_for(A, B, Fight, _), path(Fight, Path)), Paths),
    ord_union(Paths, All),
    same_points(Points, All).

%!  cut(?X, ?Y, ?Move) is nondet.
%
%   The opponent, moving first, keeps X and Y from connecting by starting with
%   Move. On an open board this is `estimated` unless a chain is captured, since
%   a way round is only followed for a few moves.

cut(X, Y, Move) :-
    maybe_move(Move),
    friends(X, Y),
    fight_for(X, Y, Fight, Owner),
    opponent(Owner, Cutter),
    winning_move(Fight, Cutter, Move).

%!  connects(?X, ?Y, ?Move) is nondet.
%
%   Once their owner has played Move, X and Y are connected.

connects(X, Y, Move) :-
    maybe_move(Move),
    friends(X, Y),
    fight_for(X, Y, Fight, Owner),
    winning_move(Fight, Owner, Move).

%!  near(?X, ?Y) is nondet.
%
%   X and Y are different chains of one colour, and two moves would join them or
%   capture a chain that stands between them.

near(X, Y) :-
    maybe_point(Y),
    chain(X, _),
    goban:chains_near(X, 2, Friends),
    member(Friend, Friends),
    names_chain(Y, Friend).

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
    barely(connected(X, Y)).

%!  group(?Colour, ?Chains) is nondet.
%
%   Chains are all the chains that a series of links holds together. The links
%   are read one at a time, so this is `estimated`.

group(Colour, Chains) :-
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
    estimated,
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

%!  can_connect(?Colour, ?Point) is nondet.
%
%   Point is empty, and a stone that Colour played there would hold together with
%   one of Colour's safe chains: it is next to one, or a step away and connected
%   to it. Colour can also connect to the points of a pocket, which such points
%   close off from everything else.

can_connect(Colour, Point) :-
    maybe_point(Point),
    estimated,
    some_colour(Colour),
    remembered(connectable(Colour, Set)),
    (   var(Point)
    ->  point(Point)
    ;   true
    ),
    in_set(Set, Point).

connectable(Colour, Set) :-
    remembered(reached(Colour, Reached)),
    findall(Point, (remembered(pocket(Colour, Pocket)), member(Point, Pocket)), Inner),
    append(Reached, Inner, Points),
    point_set(Points, Set).

reached(Colour, Points) :-
    findall(Chain, (chain(Chain, Colour), at_a_glance(connected(Chain, Chain))), Anchors),
    findall(Liberty-Chain, (member(Chain, Anchors), liberty(Chain, Liberty)), Liberties),
    pairs_keys(Liberties, Next),
    point_set(Next, Beside),
    findall(Point-Chain,
            ( member(Liberty-Chain, Liberties),
              adjacent(Liberty, Point),
              \+ in_set(Beside, Point),
              empty(Point)
            ),
            Steps),
    sort(Steps, Distinct),
    group_pairs_by_key(Distinct, Candidates),
    findall(Point, (member(Point-Chains, Candidates), holds_to(Colour, Point, Chains)), Further),
    append(Next, Further, All),
    sort(All, Points).

holds_to(Colour, Point, Chains) :-
    once(after([Colour-Point], (member(Chain, Chains), at_a_glance(connected(Point, Chain))))).

%   A pocket that is large for its rim leaves room for an invasion to live.

pocket(Colour, Pocket) :-
    opponent(Colour, Opponent),
    remembered(reached(Colour, Ours)),
    remembered(reached(Opponent, Theirs)),
    remembered(unreached(Regions)),
    ord_subtract(Ours, Theirs, OursAlone),
    point_set(OursAlone, Fence),
    member(Pocket, Regions),
    rim(Pocket, Rim),
    Rim \== [],
    forall(member(Point, Rim), ( in_set(Fence, Point) ; stone(Point, _) )),
    once(( member(Point, Rim), in_set(Fence, Point) )),
    \+ ( member(Point, Rim), stone(Point, Opponent), \+ at_a_glance(captured(Point)) ),
    length(Pocket, Size),
    length(Rim, Length),
    Size =< 4 * Length.

unreached(Regions) :-
    findall(Point, empty(Point), Empty),
    sort(Empty, Points),
    remembered(reached(black, Black)),
    remembered(reached(white, White)),
    ord_union(Black, White, Reached),
    ord_subtract(Points, Reached, Unreached),
    regions(Unreached, Regions).
