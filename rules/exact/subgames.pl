:- module(miai_subgames,
          [ endgame_region/3,           % ?Points, ?Black, ?White
            region/5                    % ?Points, ?Black, ?White, ?Verdict, ?Walls
          ]).

/** <module> Splitting the board into regions that are independent
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(judged/dead_stones)).
:- use_module(miai_rules(judged/urgency)).
:- use_module(counting).
:- use_module(life).

%!  endgame_region(?Points, ?Black, ?White) is nondet.
%
%   Play in Points is independent of the rest of the board, as the points round
%   them, Black and White, are settled. Pass-alive stones prove this. Where they
%   leave too much, stones and points that ownership/2 is all but sure of are taken as
%   settled too, and the region is `estimated`.

endgame_region(Points, Black, White) :-
    maybe_points(Points),
    region(Found, Black, White, _, _),
    same_points(Points, Found).

region(Points, Black, White, Verdict, Walls) :-
    remembered(proved_regions(Small, Large)),
    (   member(region(Points, Black, White), Small),
        Verdict-Walls = []-pass_alive
    ;   Large \== [],
        remembered(judged_regions(Large, Regions)),
        member(region(Points, Black, White)-Verdict, Regions),
        Walls = judged
    ).

%   For `miai endgame`: all the regions, and Black's lead on the rest of the board.

layout(Regions, Lead) :-
    findall([Walls, Points, Black, White, Verdict],
            region(Points, Black, White, Verdict, Walls),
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
    partition(has_at_most(12), Regions, Small, Large).

pass_alive_stone(Colour, Point) :-
    stone(Point, Colour),
    pass_alive(Point).
