:- module(miai_counting,
          [ ownership/2,                % ?Point, ?Lead
            secure/2,                   % ?Colour, ?Point
            dead_stones/1,              % ?Stones
            scoring_points/3,           % +Dead, ?Colour, ?Points
            seki_stones/2,              % +Dead, ?Stones
            prisoners/2,                % ?Colour, ?Count
            score/1,                    % ?Lead
            score/2,                    % +Dead, ?Lead
            leads/1,                    % -Leads
            hold/4,                     % +Leads, +Colour, +Point, -Hold
            lead/3                      % +Black, +White, -Lead
          ]).

/** <module> Counting a finished game

First the dead stones are agreed on, and then the rest is arithmetic under the
position's rule set. The count is `proved` only if every point is secure.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(arguments).
:- use_module(board).
:- use_module(chains).
:- use_module(evidence).
:- use_module(eyes).
:- use_module(reading).
:- use_module(regions).
:- use_module(siege).

%!  ownership(?Point, ?Lead) is nondet.
%
%   When the game is played out at random, Point goes to Black more often than to
%   White by Lead, from -1 to 1.

ownership(Point, Lead) :-
    maybe_point(Point),
    leads(Leads),
    get_dict(Point, Leads, Lead).

leads(Leads) :-
    estimated,
    remembered(played_out(Leads)).

%   hold(+Leads, +Colour, +Point, -Hold): the lead, from Colour's side.

hold(Leads, black, Point, Hold) :- get_dict(Point, Leads, Hold).
hold(Leads, white, Point, Hold) :- get_dict(Point, Leads, Lead), Hold is -Lead.

played_out(Leads) :-
    goban:python([counting, ownership], Pairs),
    dict_pairs(Leads, leads, Pairs).

%!  secure(?Colour, ?Point) is nondet.
%
%   Point can't be taken from Colour: it has a pass-alive stone, or lies among such
%   stones with no room for the opponent's two eyes.

secure(Colour, Point) :-
    maybe_point(Point),
    some_colour(Colour),
    remembered(secured(Colour, Points)),
    point_in(Point, Points).

secured(Colour, Points) :-
    findall(Stone, (chain(Chain, Colour), pass_alive(Chain), chain_stone(Chain, Stone)), Stones),
    Stones \== [],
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

is_beside(Set, Point) :-
    adjacent(Point, Next),
    in_set(Set, Next),
    !.

%!  dead_stones(?Stones) is semidet.
%
%   Stones are those to take off before counting. Unless they lie in secure points
%   this is a judgement, by playouts, which reading overrules where it is sure.
%   Tromp-Taylor rules take none off.

dead_stones(Stones) :-
    remembered(all_dead(Dead)),
    same_points(Stones, Dead).

all_dead([]) :-
    ruleset('tromp-taylor'),
    !.
all_dead(Dead) :-
    findall(Point-Colour, secure(Colour, Point), Pairs),
    dict_pairs(Owners, owners, Pairs),
    findall(Chain, (chain(Chain, _), \+ get_dict(Chain, Owners, _)), Doubtful),
    (   Doubtful == []
    ->  Lost = []
    ;   leads(Leads),
        include(is_lost(Leads), Doubtful, Lost)
    ),
    findall(Stone,
            (   member(Chain, Lost),
                chain_stone(Chain, Stone)
            ;   member(Stone-Owner, Pairs),
                opponent(Owner, Loser),
                stone(Stone, Loser)
            ),
            All),
    sort(All, Dead).

is_lost(Leads, Chain) :-
    stone(Chain, Owner),
    opponent(Owner, Attacker),
    hold(Leads, Owner, Chain, Hold),
    (   Hold < 0
    ->  \+ ( may_be_seki(Chain), read_out(Chain, Attacker, won(Owner, _, _, true)) )
    ;   Hold < 0.7,
        read_out(Chain, Owner, won(Attacker, _, none, true))
    ).

% Random play gives a seki away, so these are read.
may_be_seki(Chain) :-
    liberties(Chain, Count),
    between(2, 3, Count),
    once(( adjacent(Chain, Next), same_chain(Chain, Next) )),
    once(( touches(Chain, Enemy), liberties(Enemy, Few), Few =< 4 )).

read_out(Chain, Mover, Outcome) :-
    siege([Chain], [], Fight),
    tentatively(at_a_glance(reading(Fight, Mover, Outcome))).

%!  scoring_points(+Dead, ?Colour, ?Points) is nondet.
%
%   Once the stones Dead are off, Points are those that Colour alone surrounds.
%   Japanese rules leave out the eyes of a seki, and the false eyes that must be
%   filled once the dame are. In place of a list, Dead may be `auto`: then they are
%   dead_stones/1, and where a border is still open, playouts say whose each point is.

scoring_points(Dead, Colour, Points) :-
    some_colour(Colour),
    cleared(Dead, Board),
    (   ruleset(japanese)
    ->  findall(Point, ( camp(Board, Colour, Camp),
                         \+ is_seki(Camp),
                         Camp = camp(_, Eyes, _),
                         member(eye(Eye, _), Eyes),
                         member(Point, Eye)
                       ), All)
    ;   findall(Point, (surrounded(Board, Colour, Region), member(Point, Region)), All)
    ),
    sort(All, Set),
    same_points(Points, Set).

%!  seki_stones(+Dead, ?Stones) is semidet.
%
%   Once the stones Dead are off, Stones are those that stand without two eyes.

seki_stones(Dead, Stones) :-
    cleared(Dead, Board),
    findall(Stone, ( colour(Colour),
                     camp(Board, Colour, Camp),
                     is_seki(Camp),
                     Camp = camp(Own, _, _),
                     member(Stone, Own)
                   ), All),
    sort(All, Set),
    same_points(Stones, Set).

%   In cleared(Gone, Owned), Gone is the set of dead stones, whole chains of them,
%   and Owned pairs each open region with its owner, or `none`.

cleared(Dead, Board) :-
    Dead == auto,
    !,
    remembered(judged(Board)).
cleared(Dead, cleared(Gone, Owned)) :-
    must_be(ground, Dead),
    maybe_points(Dead),
    findall(Stone, (member(Named, Dead), chain_stone(Named, Stone)), Stones),
    point_set(Stones, Gone),
    findall(Point, (point(Point), \+ standing(Gone, Point, _)), Open),
    regions(Open, Regions),
    map_list_to_pairs(region_owner, Regions, Owned).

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
    \+ ( adjacent(Point, Next), standing(Gone, Next, Opponent) ).

standing(Gone, Point, Colour) :-
    stone(Point, Colour),
    \+ in_set(Gone, Point).

region_owner(Region, Owner) :-
    rim(Region, Rim),
    (   setof(Colour, Stone^(member(Stone, Rim), stone(Stone, Colour)), [Only]),
        \+ ( member(Point, Region), stone(Point, Only) )
    ->  Owner = Only
    ;   Owner = none
    ).

surrounded(cleared(_, Owned), Colour, Region) :-
    member(Colour-Region, Owned).

%   A camp(Stones, Eyes, Dame) is all that a side can reach without crossing the
%   opponent's living stones. Each eye(Points, Worth) is worth one eye or two.

camp(cleared(Gone, Owned), Colour, camp(Stones, Eyes, Dame)) :-
    opponent(Colour, Opponent),
    findall(Point, (point(Point), \+ standing(Gone, Point, Opponent)), Reachable),
    regions(Reachable, Camps),
    findall(Point, (member(Colour-Region, Owned), member(Point, Region)), Own),
    point_set(Own, Inside),
    member(Camp, Camps),
    partition(stands(Gone), Camp, Stones, Open),
    Stones \== [],
    partition(in_set(Inside), Open, Space, Dame),
    (   Dame == []
    ->  true
    ;   estimated                       % seki and false eyes are told by shape
    ),
    without_false_eyes(Stones, Dame, Space, Kept),
    regions(Kept, Spaces),
    maplist(eye_worth, Spaces, Eyes).

stands(Gone, Point) :-
    standing(Gone, Point, _).

is_seki(camp(_, Eyes, [_|_])) :-
    aggregate_all(sum(Worth), member(eye(_, Worth), Eyes), Total),
    Total < 2.

%   A space is two eyes if it is large, or has an empty point that divides it.

eye_worth(Points, eye(Points, Worth)) :-
    (   (   Points = [_, _, _, _, _, _, _|_]
        ;   select(Point, Points, Rest),
            empty(Point),
            regions(Rest, [_, _|_])
        ;   Points = [_, _, _, _, _|_],
            forall(member(Point, Points), empty(Point))
        )
    ->  Worth = 2
    ;   Worth = 1
    ).

%   Stones that can join through the dame are one unit. If a unit touches its
%   side's space at one point alone, it must connect there, to another.

without_false_eyes(Stones, Dame, Space, Kept) :-
    point_set(Stones, Own),
    include(is_beside(Own), Dame, Beside),
    sort(Beside, Joints),
    ord_union(Stones, Joints, Solid),
    regions(Solid, Units),
    (   member(Unit, Units),
        rim(Unit, Rim),
        ord_intersection(Rim, Space, [Point]),
        adjacent(Point, Other),
        in_set(Own, Other),
        \+ ord_memberchk(Other, Unit)
    ->  ord_add_element(Stones, Point, More),
        ord_del_element(Space, Point, Less),
        without_false_eyes(More, Dame, Less, Kept)
    ;   Kept = Space
    ).

%!  prisoners(?Colour, ?Count) is nondet.
%
%   Colour has taken Count stones.

prisoners(Colour, Count) :-
    some_colour(Colour),
    goban:python([counting, prisoners, Colour], Count).

%!  score(?Lead) is semidet.
%
%   Black leads by Lead after komi, as the board stands. Chinese rules give White a
%   point for each handicap stone, and AGA rules for each but the first.
%
%       ?- score(Lead).

score(Lead) :-
    score(auto, Lead).

%!  score(+Dead, ?Lead) is semidet.
%
%   Black leads by Lead if the chains of the stones Dead are dead, and no others.

score(Dead, Lead) :-
    (   (   ruleset('tromp-taylor')
        ;   is_settled(Dead)
        )
    ->  true
    ;   estimated
    ),
    maplist(tally(Dead), [black, white], [Black, White]),
    lead(Black, White, Total),
    (   number(Lead)
    ->  Lead =:= Total
    ;   Lead = Total
    ).

lead(Black, White, Lead) :-
    komi(Komi),
    goban:python([counting, compensation], Extra),
    Lead is Black - White - Komi - Extra.

is_settled(Dead) :-
    aggregate_all(count, point(_), Size),
    aggregate_all(count, secure(_, _), Size),
    removed(Dead, Stones),
    dead_stones(Stones).

removed(Dead, Stones) :-
    cleared(Dead, cleared(Gone, _)),
    findall(Stone, in_set(Gone, Stone), All),
    sort(All, Stones).

%   All that `miai score` says.

count(Dead, Lead, Removed, Seki, Black, White) :-
    score(Dead, Lead),
    removed(Dead, Removed),
    (   ruleset('tromp-taylor')         % it judges no stones
    ->  Seki = []
    ;   seki_stones(Dead, Seki)
    ),
    maplist(scoring_points(Dead), [black, white], [Black, White]).

tally(Dead, Colour, Tally) :-
    scoring_points(Dead, Colour, Points),
    length(Points, Territory),
    opponent(Colour, Opponent),
    (   ruleset(japanese)
    ->  prisoners(Colour, Taken),
        stones_among(Dead, Opponent, Removed),
        Tally is Territory + Taken + Removed
    ;   aggregate_all(count, stone(_, Colour), Stones),
        stones_among(Dead, Colour, Removed),
        Tally is Territory + Stones - Removed
    ).

stones_among(Dead, Colour, Count) :-
    removed(Dead, Stones),
    aggregate_all(count, (member(Stone, Stones), stone(Stone, Colour)), Count).
