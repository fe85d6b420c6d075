:- module(miai_board,
          [ point/1,                    % ?Point
            adjacent/2,                 % ?Point, ?Neighbour
            colour/1,                   % ?Colour
            opponent/2,                 % ?Colour, ?Opponent
            stone/2,                    % ?Point, ?Colour
            empty/1,                    % ?Point
            to_play/1,                  % ?Colour
            last_move/1,                % ?Move
            ko/1,                       % ?Point
            komi/1,                     % ?Points
            ruleset/1,                  % ?Name
            legal/2,                    % ?Colour, ?Point
            after/2                     % +Moves, :Goal
          ]).

/** <module> Points, stones and moves

The position itself is in the kernel, whose predicates are in the module
`goban`. They raise an error for a point that is not on the board.
*/

:- use_module(library(lists)).
:- use_module(miai_rules(internal/arguments)).

:- meta_predicate after(+, 0).

%!  point(?Point) is nondet.
%
%   Point is on the board.

point(Point) :-
    var(Point),
    !,
    goban:all_points(Points),
    member(Point, Points).
point(Point) :-
    goban:is_point(Point).

%!  adjacent(?Point, ?Neighbour) is nondet.
%
%   A line joins the two points.

adjacent(Point, Neighbour) :-
    var(Point),
    nonvar(Neighbour),
    !,
    adjacent(Neighbour, Point).
adjacent(Point, Neighbour) :-
    some_point(Point),
    goban:neighbours(Point, Neighbours),
    point_in(Neighbour, Neighbours).

%!  colour(?Colour) is nondet.
%
%   Colour is `black` or `white`.

colour(black).
colour(white).

%!  opponent(?Colour, ?Opponent) is nondet.
%
%   Colour plays against Opponent.

opponent(Colour, Opponent) :-
    maybe_colour(Colour),
    maybe_colour(Opponent),
    against(Colour, Opponent).

against(black, white).
against(white, black).

%!  stone(?Point, ?Colour) is nondet.
%
%   There is a stone of Colour on Point.

stone(Point, Colour) :-
    maybe_colour(Colour),
    some_point(Point),
    goban:content(Point, Colour),
    Colour \== empty.

%!  empty(?Point) is nondet.
%
%   There is no stone on Point.

empty(Point) :-
    some_point(Point),
    goban:content(Point, empty).

%!  to_play(?Colour) is semidet.
%
%   It is Colour's turn.

to_play(Colour) :-
    maybe_colour(Colour),
    goban:turn(Colour).

%!  last_move(?Move) is semidet.
%
%   The last move was Move: a point, or `pass`.

last_move(Move) :-
    maybe_move(Move),
    goban:latest_move(Move).

%!  ko(?Point) is semidet.
%
%   The side to play may not retake the ko at Point.

ko(Point) :-
    maybe_point(Point),
    goban:ko_point(Point).

%!  komi(?Points) is semidet.
%
%   White is given Points.

komi(Points) :-
    goban:python(komi, Komi),
    (   number(Points)
    ->  Points =:= Komi
    ;   Points = Komi
    ).

%!  ruleset(?Name) is semidet.
%
%   The game is played under the rules of this Name, such as `chinese`.

ruleset(Name) :-
    goban:python(ruleset, Name).

%!  legal(?Colour, ?Point) is nondet.
%
%   Colour may play on Point, whoever's turn it is.

legal(Colour, Point) :-
    after([Colour-Point], true).

%!  after(+Moves, :Goal) is nondet.
%
%   Goal holds once Moves are played. It fails if one is illegal. A move is
%   `Colour-Point`, `Colour-pass`, or a bare point for the side to play. What
%   is left free in a move is enumerated.
%
%       ?- after([black-Move], atari(e5)).

after(Moves, Goal) :-
    must_be(list, Moves),
    suppose(Moves, Goal).

suppose([], Goal) :-
    call(Goal).
suppose([Move|Moves], Goal) :-
    move(Move, Colour, Point),
    with_move(Colour, Point, suppose(Moves, Goal)).

move(Move, Colour, Point) :-
    (   nonvar(Move), Move = Colour-Point
    ->  some_colour(Colour)
    ;   Point = Move,
        to_play(Colour)
    ),
    (   var(Point)
    ->  point(Point)
    ;   true
    ).

% The stone is on the board exactly while control is inside Goal: it is taken
% back on every way out, and played again on the way back in.

with_move(Colour, Point, Goal) :-
    goban:make_move(Colour, Point),
    (   catch(call_cleanup(Goal, Finished = true), Error, (goban:take_back, throw(Error))),
        goban:take_back,
        (   Finished == true
        ->  !
        ;   (   true
            ;   goban:make_move(Colour, Point),
                fail
            )
        )
    ;   goban:take_back,
        fail
    ).
