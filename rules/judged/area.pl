:- module(miai_area,
          [ moyo/2,                     % ?Colour, ?Points
            dame/1                      % ?Point
          ]).

/** <module> Who has which part of the board

After Benjamin Teuber, this is a matter of who can connect to a point. There is
no influence function.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(eyes).
:- use_module(reach).

%!  moyo(?Colour, ?Points) is nondet.
%
%   Points are a region of empty points that Colour can connect to, and the
%   opponent can't.

moyo(Colour, Points) :-
    maybe_points(Points),
    some_colour(Colour),
    remembered(moyos(Colour, Regions)),
    member(Region, Regions),
    same_points(Points, Region).

moyos(Colour, Regions) :-
    findall(Point, (holds_point(Colour, Point), empty(Point)), Points),
    regions(Points, Regions).

%!  dame(?Point) is nondet.
%
%   Both sides can connect to Point, so it is neither's.

dame(Point) :-
    can_connect(black, Point),
    can_connect(white, Point).
