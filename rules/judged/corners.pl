:- module(miai_corners,
          [ corner_grid/1,              % ?Rows
            corner_move/3               % ?Colour, ?Point, ?Games
          ]).

/** <module> Corners, and what is usually played there

They are found from the graph alone, so a torus or a cylinder has none.
*/

:- use_module(miai_rules(internal/prelude)).

:- include(miai_kb(corners)).

%!  corner_grid(?Rows) is nondet.
%
%   Rows are seven lists of seven points, which make a square grid from a corner of
%   the board. Each corner comes twice: once along each of its sides.

corner_grid(Rows) :-
    remembered(corners(Corners)),
    member(Rows, Corners).

corners(Corners) :-
    findall(Rows, square(Rows), Corners).

square([Top|Rows]) :-
    point(Corner),
    degree(Corner, 2),
    adjacent(Corner, Right),
    adjacent(Corner, Down),
    Right \== Down,
    length(Top, 7),
    length(Side, 7),
    once(( along(Corner, Right, Top), along(Corner, Down, Side) )),
    Side = [_|Firsts],
    once(scanl(row_below, Firsts, Top, [_|Rows])).

along(Point, Next, [Point, Next|Rest]) :-
    (   Rest = []
    ->  true
    ;   degree(Next, 3),
        adjacent(Next, Further),
        Further \== Point,
        \+ degree(Further, 4),
        along(Next, Further, [Next|Rest])
    ).

row_below(Last, [_], [Last]).
row_below(Left, [Behind, Above|Rest], [Left|Row]) :-
    adjacent(Left, Point),
    Point \== Behind,
    adjacent(Above, Point),
    row_below(Point, [Above|Rest], Row).

%!  corner_move(?Colour, ?Point, ?Games) is nondet.
%
%   The stones in a corner are those of the start of a sequence in kb/corners.pl,
%   which Colour goes on with at Point. It was played in so many Games.

corner_move(Colour, Point, Games) :-
    maybe_point(Point),
    some_colour(Colour),
    aggregate(max(Count), continuation(Colour, Point, Count), Games).

continuation(Colour, Point, Count) :-
    corner_grid(Rows),
    findall(Owner-X/Y, (at(Rows, X/Y, Stone), stone(Stone, Owner)), Found),
    msort(Found, Stones),
    same_length(Stones, Start),
    corner_sequence(Moves, Count),
    append(Start, [Side-Place|_], Moves),
    maplist(coloured(Side, Colour), Start, Played),
    msort(Played, Stones),
    at(Rows, Place, Point).

coloured(Side, Colour, Side-Place, Colour-Place) :- !.
coloured(_, Colour, _-Place, Opponent-Place) :-
    opponent(Colour, Opponent).

at(Rows, X/Y, Point) :-
    nth1(Y, Rows, Row),
    nth1(X, Row, Point).
