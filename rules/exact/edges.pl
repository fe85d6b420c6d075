:- module(miai_edges,
          [ edge_line/2                 % ?Point, ?Line
          ]).

/** <module> Edges, where a board has them

They are found from the graph alone, so a torus has none.
*/

:- use_module(miai_rules(internal/prelude)).

%!  edge_line(?Point, ?Line) is nondet.
%
%   Point is on the Line from the edge, which is line 1: the points with fewer
%   neighbours than the most. Lines above the fourth are not counted.

edge_line(Point, Line) :-
    maybe_point(Point),
    remembered(lines(Lines)),
    nth1(Line, Lines, Points),
    point_in(Point, Points).

lines([Edge|Above]) :-
    aggregate_all(max(Degree), (point(Point), degree(Point, Degree)), Full),
    findall(Point, (point(Point), \+ degree(Point, Full)), Found),
    sort(Found, Edge),
    spread(point, Edge, 3, Above).
