:- module(miai_arguments,
          [ maybe_point/1,              % ?Point
            maybe_move/1,               % ?Move
            maybe_colour/1,             % ?Colour
            maybe_certainty/1,          % ?Certainty
            maybe_points/1,             % ?Points
            some_point/1,               % ?Point
            some_colour/1,              % ?Colour
            point_in/2,                 % ?Point, +Points
            same_points/2,              % ?Points, +Set
            names_chain/2               % ?Name, +Stone
          ]).

/** <module> Arguments that may be bound or free

These let one rule serve every mode, and turn a mistyped point or colour into
an error where it would otherwise be a silent "no".
*/

:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).

:- set_prolog_flag(generate_debug_info, false).  % they would clutter a trace

maybe_point(Point) :- var(Point), !.
maybe_point(Point) :- goban:must_be_point(Point).

maybe_move(Move) :- Move == pass, !.
maybe_move(Move) :- maybe_point(Move).

maybe_colour(Colour) :- var(Colour), !.
maybe_colour(black) :- !.
maybe_colour(white) :- !.
maybe_colour(Other) :- domain_error(colour, Other).

maybe_certainty(Certainty) :- \+ \+ memberchk(Certainty, [proved, estimated]), !.
maybe_certainty(Other) :- domain_error('proved or estimated', Other).

maybe_points(Points) :- is_list(Points), !, maplist(maybe_point, Points).
maybe_points(Points) :- must_be(list_or_partial_list, Points).

some_point(Point) :- var(Point), !, goban:all_points(Points), member(Point, Points).
some_point(Point) :- goban:must_be_point(Point).

some_colour(Colour) :- var(Colour), !, member(Colour, [black, white]).
some_colour(Colour) :- maybe_colour(Colour).

point_in(Point, Points) :- var(Point), !, member(Point, Points).
point_in(Point, Points) :- goban:must_be_point(Point), memberchk(Point, Points).

%   same_points(?Points, +Set): a list that is given may be in any order.

same_points(Points, Set) :- ground(Points), !, sort(Points, Set).
same_points(Set, Set).

%   names_chain(?Name, +Stone): Name is the first stone of Stone's chain, or is
%   given as any stone of it.

names_chain(Name, Stone) :-
    goban:first_stone(Stone, First),
    (   var(Name)
    ->  Name = First
    ;   goban:first_stone(Name, First)
    ).
