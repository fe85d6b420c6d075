:- module(miai_scoring,
          [ dead_stones/1,              % ?Stones
            scoring_points/3,           % +Dead, ?Colour, ?Points
            seki_stones/2,              % +Dead, ?Stones
            removed/2                   % +Dead, -Stones
          ]).

/** <module> What each side surrounds, once the dead stones are off

A group here is some stones with the spaces that they surround. It is in seki if it
could not make two eyes against the opponent's living stones, even moving first.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/life)).
:- use_module(miai_rules(internal/reading)).
:- use_module(dame).
:- use_module(dead_stones).
:- use_module(eyes, [must_connect/4]).
:- use_module(groups).

%!  dead_stones(?Stones) is semidet.
%
%   Stones are those to take off before counting. Outside secure points they are
%   judged by ownership/2, which reading overrules where it is sure.
%   Stones inside a seki stay. Tromp-Taylor rules take none off.

dead_stones(Stones) :-
    remembered(outside_sekis(Dead)),
    same_points(Stones, Dead).

outside_sekis(Dead) :-
    doomed(Doomed),
    (   Doomed == []
    ->  Dead = []
    ;   seki_stones(Doomed, Seki),
        point_set(Seki, InSeki),
        exclude(is_shut_in_by(InSeki), Doomed, Dead)
    ).

%!  scoring_points(+Dead, ?Colour, ?Points) is nondet.
%
%   Once the stones Dead are off, Points are those that Colour alone surrounds.
%   Japanese rules leave out the eyes of a seki, and the false eyes that must be
%   filled once the dame are. In place of a list, Dead may be `auto`: then they are
%   dead_stones/1, and where a border is still open, ownership/2 says whose each point is.

scoring_points(Dead, Colour, Points) :-
    some_colour(Colour),
    (   ruleset(japanese)
    ->  scored_groups(Dead, Colour, Living, _),
        findall(Point, (member(scored(_, Kept), Living), member(Point, Kept)), Inside),
        remembered(guarding(Dead, Guards)),
        subtract(Inside, Guards, All)
    ;   cleared(Dead, Board),
        space(Board, Colour, All)
    ),
    sort(All, Set),
    same_points(Points, Set).

guarding(Dead, Guards) :-
    (   Dead == auto
    ->  cleared(Dead, cleared(Gone, Owned)),
        findall(Point, ( member(none-Region, Owned),
                         length(Region, Size),
                         Size =< 20,
                         member(Point, Region)
                       ), Dame),
        last_moves(Gone, Dame, Guards)
    ;   Guards = []
    ).

%!  seki_stones(+Dead, ?Stones) is semidet.
%
%   Once the stones Dead are off, Stones are those that stand without two eyes.

seki_stones(Dead, Stones) :-
    findall(Stone, ( colour(Colour),
                     scored_groups(Dead, Colour, _, Seki),
                     member(scored(Own, _), Seki),
                     member(Stone, Own)
                   ), All),
    sort(All, Set),
    same_points(Stones, Set).

removed(Dead, Stones) :-
    cleared(Dead, cleared(Gone, _)),
    findall(Stone, in_set(Gone, Stone), All),
    sort(All, Stones).

%   In cleared(Gone, Owned), Gone is the set of dead stones, whole chains of them,
%   and Owned pairs each open region with its owner, or `none`.

cleared(Dead, Board) :-
    Dead == auto,
    !,
    remembered(judged(Board)).
cleared(Dead, Board) :-
    must_be(ground, Dead),
    maybe_points(Dead),
    remembered(marked(Dead, Board)).

marked(Dead, cleared(Gone, Owned)) :-
    findall(Stone, (member(Named, Dead), chain_stone(Named, Stone)), Stones),
    point_set(Stones, Gone),
    findall(Point, (point(Point), \+ standing(Gone, Point, _)), Open),
    regions(Open, Regions),
    map_list_to_pairs(surrounding, Regions, Owned).

judged(cleared(Gone, Owned)) :-
    dead_stones(Dead),
    cleared(Dead, cleared(Gone, Closed)),
    findall(Colour-Points, ( member(none-Region, Closed),
                             Region = [_, _, _, _, _|_],
                             \+ ruleset('tromp-taylor'),
                             leads(Leads),
                             colour(Colour),
                             include(is_prospect(Leads, Gone, Colour), Region, Points)
                           ), Open),
    append(Closed, Open, Owned).

is_prospect(Leads, Gone, Colour, Point) :-
    hold(Leads, Colour, Point, Hold),
    Hold > 0.5,
    opponent(Colour, Opponent),
    \+ faces(Gone, Opponent, Point).

faces(Gone, Colour, Point) :-
    adjacent(Point, Next),
    standing(Gone, Next, Colour),
    !.

standing(Gone, Point, Colour) :-
    stone(Point, Colour),
    \+ in_set(Gone, Point).

space(cleared(_, Owned), Colour, Points) :-
    findall(Point, (member(Colour-Region, Owned), member(Point, Region)), All),
    sort(All, Points).

%   In scored(Stones, Kept), Kept is the space without its teire: the points that
%   its owner must fill to connect.

scored_groups(Dead, Colour, Living, Seki) :-
    cleared(Dead, Board),
    remembered(scored_groups_on(Board, Colour, Living, Seki)).

scored_groups_on(Board, Colour, Living, Seki) :-
    Board = cleared(Gone, _),
    findall(Point, standing(Gone, Point, Colour), Found),
    sort(Found, Stones),
    space(Board, Colour, Space),
    space(Board, none, Open),
    ord_subtract(Open, Space, Dame),
    opponent(Colour, Opponent),
    without_teire(Stones, Dame, Space, Kept),
    ord_union(Stones, Space, Held),
    regions(Held, Parts),
    findall(scored(Own, Inside), ( member(Part, Parts),
                                    ord_intersection(Part, Stones, Own),
                                    ord_intersection(Part, Kept, Inside)
                                  ), Groups),
    wide_open(Board, IsWide),
    partition(is_plainly_alive(IsWide), Groups, Plain, Doubtful),
    findall(Chain, ( chain(Chain, Opponent), \+ in_set(Gone, Chain)
                   ; member(scored(Own, _), Plain), member(Chain, Own), chain(Chain, _)
                   ), Safe),
    partition(can_live(Safe), Doubtful, Read, Seki),
    append(Plain, Read, Living).

wide_open(cleared(_, Owned), Set) :-
    findall(Region, (member(none-Region, Owned), length(Region, Size), Size > 20), Regions),
    append(Regions, Points),
    point_set(Points, Set).

is_plainly_alive(IsWide, scored(Stones, Kept)) :-
    (   maplist(pass_alive, Stones)
    ;   member(Stone, Stones),
        is_beside(IsWide, Stone)
    ;   regions(Kept, Spaces),
        (   Spaces = [_, _, _|_]
        ;   member(Space, Spaces),
            is_spacious(Space)
        )
    ),
    !.

%   Stones that are agreed to be dead make no seki in a space as large as this.

is_spacious(Space) :-
    length(Space, Size),
    Size >= 9.

can_live(Safe, scored(Stones, Kept)) :-
    (   Kept == []
    ->  Stones = [Stone|_]
    ;   rim(Kept, Rim),
        ord_intersection(Rim, Stones, Walls),
        largest(Walls, [Stone|_])
    ),
    stone(Stone, Owner),
    Fight = life([Stone], Owner, Safe, [], live),
    as_hint(at_a_glance(with_ko(wins_first(Fight, Owner)))).

%   Stones that can join through the dame are one unit, which may have to fill a false
%   eye. A dead stone on that point must first be taken, which fills the points next to it.

without_teire(Stones, Dame, Space, Kept) :-
    point_set(Stones, Own),
    include(is_beside(Own), Dame, Joints),
    ord_union(Stones, Joints, Solid),
    regions(Solid, Units),
    findall(Point, (member(Unit, Units), teire(Own, Unit, Space, Point)), Found),
    sort(Found, False),
    (   False == []
    ->  Kept = Space
    ;   ord_union(Stones, False, More),
        ord_subtract(Space, False, Less),
        without_teire(More, Dame, Less, Kept)
    ).

teire(Own, Unit, Space, Point) :-
    must_connect(Own, Unit, Space, [Only]),
    (   Point = Only
    ;   stone(Only, _),
        adjacent(Only, Point),
        ord_memberchk(Point, Space)
    ).
