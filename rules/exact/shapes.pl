:- module(miai_shapes,
          [ shape_name/2,               % +Stone, ?Name
            drawn_shape/3               % ?Name, ?Kind, ?Rows
          ]).

/** <module> Shapes that have names
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(patterns).

:- include(miai_kb(shape_names)).

%!  shape_name(+Stone, ?Name) is nondet.
%
%   Stone's chain is part of a group that players know by Name, such as 'L group', or
%   closes in an eye space that they do, such as 'bulky five'. The opponent's stones
%   inside a space count as part of it.

shape_name(Stone, Name) :-
    stone(Stone, Colour),
    distinct(Name, (has_eye_space(Stone, Colour, Name) ; is_drawn(Stone, Colour, Name))).

has_eye_space(Stone, Colour, Name) :-
    findall(Point, (point(Point), \+ stone(Point, Colour)), Points),
    regions(Points, Regions),
    member(Space, Regions),
    \+ Space = [_, _, _, _, _, _, _|_],
    once(( member(Point, Space), liberty(Stone, Point) )),
    maplist(degree_in(Space), Space, Degrees),
    msort(Degrees, Sorted),
    eye_space_name(Name, Sorted).

degree_in(Space, Point, Degree) :-
    aggregate_all(count, (adjacent(Point, Next), memberchk(Next, Space)), Degree).

is_drawn(Stone, Colour, Name) :-
    drawn_shape(Name, life, Rows),
    diagram(Rows, Colour, Marked),
    member(Other, Marked),
    same_chain(Stone, Other).
