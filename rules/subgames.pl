:- module(miai_subgames,
          [ endgame_region/3,           % ?Points, ?Black, ?White
            urgent_subgame/3,           % ?Points, ?Saving, ?Killing
            region/5                    % ?Points, ?Black, ?White, ?Verdict, ?Certainty
          ]).

/** <module> Splitting the board

After Keh-Hsun Chen, a subgame is urgent if a group's life hangs on it, and calm
otherwise.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module(arguments).
:- use_module(board).
:- use_module(chains).
:- use_module(counting).
:- use_module(evidence).
:- use_module(eyes).
:- use_module(life).
:- use_module(reading).
:- use_module(regions).
:- use_module(settling).

%!  endgame_region(?Points, ?Black, ?White) is nondet.
%
%   Play in Points is independent of the rest of the board, as the points round
%   them, Black and White, are settled. Pass-alive stones prove this. Where they
%   leave too much, stones and points that playouts hardly ever lose are taken as
%   settled too, and the region is `estimated`.

endgame_region(Points, Black, White) :-
    maybe_points(Points),
    region(Found, Black, White, _, Certainty),
    same_points(Points, Found),
    call(Certainty).

%!  urgent_subgame(?Points, ?Saving, ?Killing) is nondet.
%
%   Points hold a group that lives if its owner plays Saving, and dies if the
%   opponent plays Killing, with any other such groups that share its points.

urgent_subgame(Points, Saving, Killing) :-
    maybe_points(Points),
    estimated,
    remembered(urgent_subgames(Subgames)),
    member(Found-[_, Saving, Killing], Subgames),
    same_points(Points, Found).

%   Each is its points and a verdict: a stone of the group, and the two moves.

urgent_subgames(Subgames) :-
    findall(Size-(Points-Verdict), (in_the_balance(Points, Verdict), length(Points, Size)), Found),
    sort(1, @>=, Found, Sorted),
    pairs_values(Sorted, Largest),
    foldl(merged, Largest, [], Subgames).

merged(Points-Verdict, Before, [All-Main|Apart]) :-
    partition(overlaps(Points), Before, Joined, Apart),
    pairs_keys_values(Joined, Parts, Verdicts),
    ord_union([Points|Parts], All),
    append(Verdicts, [Verdict], [Main|_]).

overlaps(Points, Others-_) :-
    ord_intersect(Points, Others).

in_the_balance(Points, [Stone, Saving, Killing]) :-
    distinct(Chains, ( chain(Chain, _), \+ pass_alive(Chain), group_stones(Chain, Chains) )),
    Chains = [Stone|_],
    once(( adjacent(Stone, Next), same_chain(Stone, Next) )),
    elbow_room(Stone, Room),
    Room =< 14,
    at_a_glance(( best(kills(Chains, Killing)), Killing \== pass,
                  best(lives(Chains, Saving)), Saving \== pass
                )),
    findall(Point, (member(Own, Chains), (chain_stone(Own, Point) ; liberty(Own, Point))), All),
    sort([Saving, Killing|All], Points).

region(Points, Black, White, Verdict, Certainty) :-
    remembered(proved_regions(Small, Large)),
    (   member(region(Points, Black, White), Small),
        Verdict-Certainty = []-true
    ;   Large \== [],
        remembered(judged_regions(Large, Regions)),
        member(region(Points, Black, White)-Verdict, Regions),
        Certainty = estimated
    ).

%   For `miai endgame`: all the regions, and Black's lead on the rest of the board.

layout(Regions, Lead) :-
    findall([Certainty, Points, Black, White, Verdict],
            region(Points, Black, White, Verdict, Certainty),
            Regions),
    findall(Point, (member([_, Points|_], Regions), member(Point, Points)), Open),
    point_set(Open, IsOpen),
    findall(Point, (point(Point), \+ in_set(IsOpen, Point)), Settled),
    (   remembered(proved_regions(_, []))
    ->  Leads = none
    ;   leads(Leads)
    ),
    maplist(settled_tally(Leads, Settled), [black, white], [Black, White]),
    lead(Black, White, Lead).

settled_tally(Leads, Settled, Colour, Tally) :-
    include(is_held(Leads, Colour), Settled, Held),
    length(Held, Area),
    opponent(Colour, Opponent),
    (   ruleset(japanese)
    ->  prisoners(Colour, Taken),
        aggregate_all(count, (member(Point, Held), stone(Point, Colour)), Own),
        aggregate_all(count, (member(Point, Held), stone(Point, Opponent)), Dead),
        Tally is Area - Own + Dead + Taken
    ;   Tally = Area
    ).

is_held(Leads, Colour, Point) :-
    (   pass_alive_stone(Owner, Point)
    ->  Colour = Owner
    ;   leans_to(Leads, Colour, Point)
    ).

proved_regions(Small, Large) :-
    findall(Point, point(Point), All),
    sort(All, Points),
    divided(pass_alive_stone, region(Points, [], []), Regions),
    partition(is_within(12), Regions, Small, Large).

judged_regions(Large, Regions) :-
    leads(Leads),
    findall(Point, (member(region(Points, _, _), Large), member(Point, Points)), All),
    sort(All, Open),
    remembered(urgent_subgames(Found)),
    findall(region(Points, [], [])-Verdict,
            ( member(Points-Verdict, Found), ord_subset(Points, Open) ),
            Urgent),
    findall(Region-[], (member(Whole, Large), calm(Leads, Urgent, Whole, Region)), Calm),
    append(Urgent, Calm, Regions).

calm(Leads, Urgent, Whole, Region) :-
    divided(is_fixed(Leads, Urgent), Whole, Parts),
    member(Part, Parts),
    (   is_within(7, Part)
    ->  Region = Part
    ;   divided(quiet_point(Leads), Part, Pieces),
        member(Region, Pieces)
    ).

is_fixed(Leads, Urgent, Colour, Point) :-
    (   member(region(Points, _, _)-[Stone|_], Urgent),
        ord_memberchk(Point, Points)
    ->  stone(Stone, Colour)
    ;   firm_stone(Leads, Colour, Point)
    ).

is_within(Limit, region(Points, _, _)) :-
    include(empty, Points, Empty),
    length(Empty, Size),
    Size =< Limit.

%   divided(:Settles, +Region, -Regions): what is left without the settled points.

divided(Settles, region(Points, Black, _), Regions) :-
    include(call(Settles, black), Points, NewBlack),
    include(call(Settles, white), Points, NewWhite),
    ord_union(NewBlack, NewWhite, Settled),
    ord_subtract(Points, Settled, Open),
    append(Black, NewBlack, Blacks),
    point_set(Blacks, IsBlack),
    regions(Open, Parts),
    maplist(walled(IsBlack), Parts, Regions).

walled(IsBlack, Points, region(Points, Black, White)) :-
    rim(Points, Rim),
    partition(in_set(IsBlack), Rim, Black, White).

pass_alive_stone(Colour, Point) :-
    stone(Point, Colour),
    pass_alive(Point).

firm_stone(Leads, Colour, Point) :-
    stone(Point, Colour),
    names_chain(Chain, Point),
    leans_to(Leads, Colour, Chain),
    liberties(Chain, Count),
    (   Count >= 4
    ->  true
    ;   Count >= 2,
        once(( liberty(Chain, Liberty), quiet_point(Leads, Colour, Liberty) ))
    ).

quiet_point(Leads, Colour, Point) :-
    leans_to(Leads, Colour, Point),
    forall(adjacent(Point, Next), leans_to(Leads, Colour, Next)).

leans_to(Leads, Colour, Point) :-
    hold(Leads, Colour, Point, Hold),
    Hold > 0.6.
