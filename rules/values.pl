:- module(miai_values,
          [ endgame_region/3,           % ?Points, ?Black, ?White
            value/2,                    % ?Region, ?Game
            mean/2,                     % ?Region, ?Mean
            temperature/2,              % ?Region, ?Temperature
            sente/2,                    % ?Colour, ?Point
            gote/2,                     % ?Colour, ?Point
            game_sum/2,                 % +Games, ?Sum
            game_negative/2,            % +Game, ?Negative
            game_cooled/3,              % +Game, +Tax, ?Cooled
            game_order/3                % ?Order, +Game, +Other
          ]).

/** <module> The endgame, as a sum of games

A region is named by its points, or by any one of them. A game is a number, or an
atom such as `'{2 | 0}'`, with Black on the left and positive. It is counted as
the rule set says: by area, each temperature is one more than by territory.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(arguments).
:- use_module(board).
:- use_module(chains).
:- use_module(counting).
:- use_module(evidence).
:- use_module(eyes).
:- use_module(regions).

%!  endgame_region(?Points, ?Black, ?White) is nondet.
%
%   Play in Points is independent of the rest of the board, as the points round
%   them, Black and White, are settled. Pass-alive stones prove this. Where they
%   leave too much, stones and points that playouts hardly ever lose are taken as
%   settled too, and the region is `estimated`.

endgame_region(Points, Black, White) :-
    maybe_points(Points),
    region(Found, Black, White, Certainty),
    same_points(Points, Found),
    call(Certainty).

region(Points, Black, White, Certainty) :-
    remembered(proved_regions(Small, Large)),
    (   member(region(Points, Black, White), Small),
        Certainty = true
    ;   Large \== [],
        remembered(judged_regions(Large, Regions)),
        member(region(Points, Black, White), Regions),
        Certainty = estimated
    ).

%   For `miai endgame`: all the regions, and Black's lead on the rest of the board.

layout(Regions, Lead) :-
    findall([Certainty, Points, Black, White], region(Points, Black, White, Certainty), Regions),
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
    findall(Region,
            ( member(Whole, Large),
              divided(firm_stone(Leads), Whole, Parts),
              member(Part, Parts),
              (   is_within(7, Part)
              ->  Region = Part
              ;   divided(quiet_point(Leads), Part, Pieces),
                  member(Region, Pieces)
              )
            ),
            Regions).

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

%!  value(?Region, ?Game) is nondet.
%
%   Game is what Region is worth, in canonical form. Where there is a ko or a seki,
%   or the search is cut short, it is `estimated`.
%
%       ?- value(a1, Game).

value(Region, Game) :-
    solved(Region, Game, _).

solved(Region, Game, Moves) :-
    (   atom(Region)
    ->  maybe_point(Region),
        once(( region(Points, Black, White, Certainty), ord_memberchk(Region, Points) )),
        call(Certainty)
    ;   endgame_region(Region, Black, White),
        sort(Region, Points)
    ),
    append([[counting, region], Points, [/], Black, [/], White], Words),
    goban:python(Words, [Value, IsExact, Moves]),
    (   IsExact == true
    ->  true
    ;   estimated
    ),
    Game = Value.

%!  mean(?Region, ?Mean) is nondet.
%
%   Region is worth Mean on average. In its place this takes game(Game).

mean(Region, Mean) :-
    measures(Region, [Mean, _]).

%!  temperature(?Region, ?Temperature) is nondet.
%
%   A move in Region gains Temperature: its miai value. In place of a region this
%   takes game(Game).

temperature(Region, Temperature) :-
    measures(Region, [_, Temperature]).

measures(Region, Measures) :-
    (   nonvar(Region),
        Region = game(Game)
    ->  true
    ;   value(Region, Game)
    ),
    algebra(measures, [Game], Measures).

%!  sente(?Colour, ?Point) is nondet.
%
%   Point is Colour's best move in its region, and leaves that hotter than it was,
%   so the opponent will answer.

sente(Colour, Point) :-
    best_in_region(sente(Colour, Point), Colour, Point).

%!  gote(?Colour, ?Point) is nondet.
%
%   Point is Colour's best move in its region, and needs no answer.

gote(Colour, Point) :-
    best_in_region(gote(Colour, Point), Colour, Point).

best_in_region(Move, Colour, Point) :-
    maybe_colour(Colour),
    (   var(Point)
    ->  solved(_, _, Moves)
    ;   solved(Point, _, Moves)
    ),
    member(Move, Moves).

%!  game_sum(+Games, ?Sum) is semidet.
%
%   Sum is the list Games, played side by side.

game_sum(Games, Sum) :-
    algebra(sum, Games, Sum).

%!  game_negative(+Game, ?Negative) is semidet.
%
%   Negative is Game with the colours swapped.

game_negative(Game, Negative) :-
    algebra(negative, [Game], Negative).

%!  game_cooled(+Game, +Tax, ?Cooled) is semidet.
%
%   Cooled is Game with a Tax on each move.

game_cooled(Game, Tax, Cooled) :-
    must_be(rational, Tax),
    algebra(cooled, [Game, Tax], Cooled).

%!  game_order(?Order, +Game, +Other) is semidet.
%
%   Game is `greater` than Other, `less`, `equal`, or `fuzzy` if that depends on who
%   moves first.

game_order(Order, Game, Other) :-
    algebra(compare, [Game, Other], Order).

algebra(Operation, Arguments, Result) :-
    must_be(list(atomic), Arguments),
    goban:python([counting, Operation|Arguments], Found),
    Result = Found.
