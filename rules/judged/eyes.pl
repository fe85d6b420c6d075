:- module(miai_eyes,
          [ holds_point/2,              % ?Colour, ?Point
            likely_territory/2,         % ?Colour, ?Points
            likely_eye/2,               % ?Colour, ?Points
            false_eye/2,                % ?Colour, ?Points
            must_connect/4,             % +Own, +Side, +Space, ?Eye
            eye_shape/4,                % +Points, -Worst, -Best, -Vital
            two_eyes/1                  % ?Chain
          ]).

/** <module> Territory and eyes

After Benjamin Teuber: an eye is a region surrounded by chains that are all
connected, by paths that lie outside it, where the owner can connect to each
empty point. Nothing here looks at diagonals, so the two-headed dragon lives.
exact/territory.pl gives users what is likely here, and proves it where it can. The
rules here build on those public names, as a user may have overridden them.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/capture)).
:- use_module(miai_rules(exact/connection)).
:- use_module(miai_rules(internal/reading)).
:- use_module(groups).
:- use_module(nearness).
:- use_module(reach).

%!  holds_point(?Colour, ?Point) is nondet.
%
%   Colour can connect to Point and the opponent can't, or Point has a stone of
%   the opponent's that is captured.

holds_point(Colour, Point) :-
    maybe_point(Point),
    some_colour(Colour),
    remembered(held(Colour, Points)),
    point_in(Point, Points).

held(Colour, Points) :-
    opponent(Colour, Opponent),
    findall(Point, can_connect(Colour, Point), Ours),
    findall(Point, can_connect(Opponent, Point), Theirs),
    findall(Stone, prisoner(Opponent, Stone), Prisoners),
    maplist(sort, [Ours, Theirs, Prisoners], [OurSet, TheirSet, PrisonerSet]),
    ord_subtract(OurSet, TheirSet, Alone),
    ord_union(Alone, PrisonerSet, Points).

prisoner(Colour, Stone) :-
    chain(Chain, Colour),
    liberties(Chain, Count),
    Count =< 3,
    at_a_glance(captured(Chain)),
    chain_stone(Chain, Stone).

likely_territory(Colour, Points) :-
    maybe_points(Points),
    some_colour(Colour),
    remembered(territories(Colour, Regions)),
    member(Region, Regions),
    same_points(Points, Region).

territories(Colour, Regions) :-
    findall(Point, holds_point(Colour, Point), Held),
    point_set(Held, Set),
    include(is_exposed(Colour, Set), Held, Front),
    findall(Next, (member(Point, Front), \+ is_gate(Colour, Point), adjacent(Point, Next)), Behind),
    append(Front, Behind, Open),
    maplist(sort, [Held, Open], [HeldSet, OpenSet]),
    ord_subtract(HeldSet, OpenSet, Sheltered),
    regions(Sheltered, Regions).

is_exposed(Colour, Held, Point) :-
    adjacent(Point, Next),
    \+ in_set(Held, Next),
    \+ stone(Next, Colour),
    !.

%   A gate is where two linked chains would be joined.

is_gate(Colour, Point) :-
    gate(Colour, Point, _, _),
    !.

gate(Colour, Point, X, Y) :-
    liberty(X, Point),
    stone(X, Colour),
    liberty(Y, Point),
    X @< Y,
    linked(X, Y).

likely_eye(Colour, Points) :-
    maybe_points(Points),
    eye_space(Colour, Region),
    eye_in(Colour, Region, Eye),
    same_points(Points, Eye).

%   A group that is dying holds no points, but it may still have an eye.

eye_space(Colour, Region) :-
    miai:territory(Colour, Region).
eye_space(Colour, Region) :-
    some_colour(Colour),
    remembered(hollows(Colour, Hollows)),
    member(Region, Hollows),
    \+ ( member(Point, Region), holds_point(Colour, Point) ),
    \+ ( member(Point, Region), stone(Point, _), at_a_glance(safe(Point)) ),
    walls(Colour, Region, Walls),
    \+ ( member(Point, Region), empty(Point), \+ ( member(Wall, Walls), liberty(Wall, Point) ) ).

%   hollows(+Colour, -Regions): the small regions that Colour's stones surround.

hollows(Colour, Regions) :-
    findall(Point, (point(Point), \+ stone(Point, Colour)), Points),
    regions(Points, All),
    exclude(larger_than(6), All, Regions).

larger_than(Limit, Region) :-
    length(Region, Size),
    Size > Limit.

%   Two gates in a row are a connection path, and divide a corridor. Points that
%   the walls need for connecting are no part of an eye.

eye_in(Colour, Region, Eye) :-
    (   partition_of(Colour, Region, Parts)
    ->  member(Part, Parts),
        eye_in(Colour, Part, Eye)
    ;   walls_hold(Colour, Region)
    ->  Eye = Region
    ;   exclude(joins_walls(Colour), Region, Rest),
        Rest \== Region,
        regions(Rest, Parts),
        member(Eye, Parts),
        walls_hold(Colour, Eye)
    ).

partition_of(Colour, Region, Parts) :-
    member(A, Region),
    gate(Colour, A, X, Y),
    adjacent(A, B),
    A @< B,
    ord_memberchk(B, Region),
    gate(Colour, B, X, Y),
    ord_subtract(Region, [A, B], Rest),
    regions(Rest, Parts),
    Parts = [_, _|_].

joins_walls(Colour, Point) :-
    walls(Colour, [Point], [_, _|_]).

walls_hold(Colour, Region) :-
    walls(Colour, Region, [First|Others]),
    (   Others == []
    ->  true
    ;   component(linked_outside(Region, [First|Others]), First, Held),
        ord_subset(Others, Held)
    ).

walls(Colour, Region, Chains) :-
    rim(Region, Rim),
    findall(Chain, (member(Stone, Rim), stone(Stone, Colour), chain_stone(Chain, Stone)), All),
    sort(All, Chains).

%   A link may go by way of a chain that is not a wall, but not by way of two.

linked_outside(Region, Walls, X, Y) :-
    near(X, Y),
    once(( memberchk(X, Walls) ; memberchk(Y, Walls) )),
    (   linked(X, Y),
        \+ ( liberty(X, Point), liberty(Y, Point), ord_memberchk(Point, Region) )
    ->  true
    ;   with_effort(contact, avoiding(Region, connected(X, Y)))
    ).

%!  false_eye(?Colour, ?Points) is nondet.
%
%   Points are a region of one or two points that Colour's stones surround, but
%   Colour will have to play there, or lose some of them: even moving first, he
%   can't connect them all in any other way.

false_eye(Colour, Points) :-
    maybe_points(Points),
    some_colour(Colour),
    remembered(hollows(Colour, Hollows)),
    member(Region, Hollows),
    same_points(Points, Region),
    \+ larger_than(2, Region),
    walls(Colour, Region, [First|Others]),
    Others \== [],
    \+ walls_hold(Colour, Region),
    component(joinable_outside(Region, Others), First, Held),
    all_stones(Held, Side),
    all_stones([First|Others], Stones),
    point_set(Stones, Own),
    must_connect(Own, Side, Region, Region).

all_stones(Chains, Stones) :-
    setof(Stone, Chain^( member(Chain, Chains), chain_stone(Chain, Stone) ), Stones).

%   must_connect(+Own, +Side, +Space, ?Eye): what makes an eye false. Side is some of the
%   stones Own, with all that they can join without playing in their eye Space. They
%   meet Space only in Eye, a list of a given length, and it leads to the other stones.

must_connect(Own, Side, Space, Eye) :-
    rim(Side, Rim),
    ord_intersection(Rim, Space, [First|Rest]),
    subset([First|Rest], Eye),
    once(( member(Point, Eye),
           adjacent(Point, Other),
           in_set(Own, Other),
           \+ ord_memberchk(Other, Side)
         )).

joinable_outside(Region, Walls, X, Y) :-
    member(Y, Walls),
    Y \== X,
    with_effort(contact, avoiding(Region, best(connects(X, Y, _)))).

%!  eye_shape(+Points, -Worst, -Best, -Vital) is semidet.
%
%   As an empty eye space inside one solid chain, Points give Worst eyes if the
%   opponent moves first, and Best if the owner does, on one of the points Vital.
%   Spaces add up, and a group whose spaces give fewer than two dies. The owner is
%   the side with more stones round them. It fails for a shape that is not in
%   kb/eye_shapes.pl.
%
%       ?- eye(black, Points), eye_shape(Points, Worst, Best, Vital).

eye_shape(Points, Worst, Best, Vital) :-
    must_be(ground, Points),
    maybe_points(Points),
    sort(Points, Region),
    rim(Region, Rim),
    aggregate_all(max(Count, Colour),
                  (colour(Colour), aggregate_all(count, (member(P, Rim), stone(P, Colour)), Count)),
                  max(_, Owner)),
    maplist(labelled(Owner, Rim), Region, Labelled),
    findall(A-B, (member(A, Region), adjacent(A, B), A @< B, memberchk(B, Region)), Lines),
    length(Region, Size),
    same_length(Lines, Wanted),
    shape(Size, Wanted, Pattern, Least, Most, Found),
    fits(Pattern, Labelled, Wanted),
    !,
    sort(Found, Sorted),
    Worst-Best-Vital = Least-Most-Sorted.

labelled(Owner, Rim, Point, Point-Label) :-
    findall(Next, (adjacent(Point, Next), memberchk(Next, Rim)), Beside),
    (   Beside == []
    ->  Label = inner
    ;   forall(member(Next, Beside), stone(Next, Owner))
    ->  Label = walled
    ;   Label = open
    ).

fits([], [], _).
fits([Point|Points], Free, Lines) :-
    select(Point, Free, Rest),
    forall(( member(A-B, Lines), ground(A-B) ), adjacent(A, B)),
    fits(Points, Rest, Lines).

:- include(miai_kb(eye_shapes)).

%!  two_eyes(?Chain) is nondet.
%
%   Chain's group has two eyes, or one that is sure to become two. This is judged
%   by shape, where alive/1 reads.

two_eyes(Chain) :-
    chain(Chain, Colour),
    names_chain(First, Chain),
    remembered(living(Colour, Living)),
    in_set(Living, First).

living(Colour, Set) :-
    findall(Wall-Eye, (miai:eye(Colour, Eye), walls(Colour, Eye, [Wall|_])), Pairs),
    findall(Chain,
            ( miai:group(Colour, Chains),
              findall(Eye, (member(Wall-Eye, Pairs), ord_memberchk(Wall, Chains)), Eyes),
              make_two(Eyes),
              member(Chain, Chains)
            ),
            Living),
    point_set(Living, Set).

make_two([_, _|_]) :- !.
make_two([Eye]) :-
    include(empty, Eye, Empty),
    (   length(Empty, Size),
        Size >= 7
    ->  true
    ;   Empty == Eye,
        eye_shape(Eye, 2, _, _)
    ->  true
    ;   findall(Point, divides(Eye, Empty, Point), [_, _|_])
    ).

%   Two points that would each divide the space are miai.

divides(Eye, Empty, Point) :-
    member(Point, Empty),
    ord_del_element(Eye, Point, Rest),
    regions(Rest, [_, _|_]).
