:- module(miai_values,
          [ value/2,                    % ?Region, ?Game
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

:- use_module(miai_rules(internal/prelude)).
:- use_module(subgames).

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
        once(( region(Points, Black, White, Verdict, _), ord_memberchk(Region, Points) ))
    ;   maybe_points(Region),
        region(Points, Black, White, Verdict, _),
        same_points(Region, Points)
    ),
    goban:python(value(region(Points, Black, White, Verdict)), [Value, IsExact, Moves]),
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
    algebra(measures(Game), [Game], Measures).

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
    algebra(sum(Games), Games, Sum).

%!  game_negative(+Game, ?Negative) is semidet.
%
%   Negative is Game with the colours swapped.

game_negative(Game, Negative) :-
    algebra(negative(Game), [Game], Negative).

%!  game_cooled(+Game, +Tax, ?Cooled) is semidet.
%
%   Cooled is Game with a Tax on each move.

game_cooled(Game, Tax, Cooled) :-
    must_be(rational, Tax),
    algebra(cooled(Game, Tax), [Game], Cooled).

%!  game_order(?Order, +Game, +Other) is semidet.
%
%   Game is `greater` than Other, `less`, `equal`, or `fuzzy` if that depends on who
%   moves first.

game_order(Order, Game, Other) :-
    algebra(order(Game, Other), [Game, Other], Order).

algebra(Request, Games, Result) :-
    must_be(list(atomic), Games),
    goban:python(Request, Found),
    Result = Found.
