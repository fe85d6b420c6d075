:- module(miai_connection,
          [ miai_connected/2,           % ?X, ?Y
            connected/2,                % ?X, ?Y
            connection_path/3,          % ?X, ?Y, ?Points
            cut/3,                      % ?X, ?Y, ?Move
            connects/3,                 % ?X, ?Y, ?Move
            link_apart/3                % +Link, +Used, -More
          ]).

/** <module> Which chains hold together

Where X or Y is free, it ranges over other chains that could be connected: those
nearby, and those of the same group.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/reading)).
:- use_module(miai_rules(judged/nearness)).
:- use_module(asking).
:- use_module(goals).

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
    (   reading_options(options(glance, [], _)),
        is_plainly_connected(X, Y)
    ->  true
    ;   relay(X, Y, _)
    ->  true
    ;   read_connected(X, Y)
    ).

read_connected(X, Y) :-
    link(X, Y, Owner, Joined, Lost),
    unless(Lost, assured(Owner, Joined)).

link(X, Y, Owner, (same_chain(X, Y), safe(X)), (taken(X, Owner) ; taken(Y, Owner))) :-
    stone(X, Owner),
    stone(Y, Owner).

%   relay(+X, +Y, -Links): Teuber's rule, that connections add up. It is sound
%   only if their lenses share no empty point, because two moves that each
%   threaten nothing may together threaten both. Elsewhere the links are read
%   together. (A stone that one proof captures has all its liberties in that lens,
%   so it can't be in the other.)

relay(X, Y, Links) :-
    reading_options(options(full, [], _)),
    \+ same_chain(X, Y),
    names_chain(Start, X),
    as_hint(( \+ near(X, Y),
                  once(within_reach(X, Y)),
                  route(Start, Y, [Start], [], Links)
                )),
    foldl(link_apart, Links, [], _).

route(X, Y, _, _, []) :-
    same_chain(X, Y).
route(X, Y, Visited, Used, [X-Next|Links]) :-
    length(Visited, Length),
    Length =< 6,
    glanced_link(X, Next),
    \+ memberchk(Next, Visited),
    link_apart(X-Next, Used, Now),
    route(Next, Y, [Next|Visited], Now, Links).

link_apart(X-Y, Used, Now) :-
    fight_for(X, Y, Fight, Owner),
    opponent(Owner, Cutter),
    reading(Fight, Cutter, outright(Owner), _),
    least_lens(Fight, Cutter, Used, Lens, _),
    ord_disjoint(Lens, Used),
    ord_union(Lens, Used, Now).

%   Stones that are many moves apart are not worth trying a relay for.

within_reach(X, Y) :-
    in_group_with(X, Chain),
    same_chain(Chain, Y).

glanced_link(X, Y) :-
    near(X, Y),
    at_a_glance(read_connected(X, Y)).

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
    ;   distinct(Y, (near(X, Y) ; in_group_with(X, Y)))
    ).

in_group_with(X, Y) :-
    names_chain(First, X),
    component(glanced_link, First, Chains),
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
    link(X, Y, Owner, Joined, Lost),
    opponent(Owner, Cutter),
    achieves(unless(Lost, keeps(Cutter, \+ Joined)), Move).

%!  connects(?X, ?Y, ?Move) is nondet.
%
%   Once their owner has played Move, X and Y are connected.

connects(X, Y, Move) :-
    maybe_move(Move),
    friends(X, Y),
    link(X, Y, Owner, Joined, Lost),
    achieves(unless(Lost, assured(Owner, Joined)), Move).

%   What the search knows about these: see internal/claims.pl.

miai_claims:lemma(Owner, Joined, Lost, _, fight(X, Y, Owner)) :-
    link(X, Y, Owner, Joined, Lost).

miai_claims:first_move(connected(X, Y), Move, miai_connection:connects(X, Y, Move)).
