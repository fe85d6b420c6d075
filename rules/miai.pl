:- module(miai, []).

/** <module> Go, on any graph

Every level of understanding, from the lowest. Each uses only those before it.

Points are atoms such as `d4`, and the colours are `black` and `white`. A chain
is named by any of its stones, and enumerated once, by its first. A list of
points is an ordered set. A move with its colour is written `black-d4`.
*/

:- set_module(base(system)).

:- reexport(board).
:- reexport(chains).
:- reexport(capture).
:- reexport(connection).
:- reexport(threats).
:- reexport(eyes).
:- reexport(life).
:- reexport(area).
:- reexport(counting, except([leads/1, hold/4, lead/3])).
:- reexport(values).
:- reexport(moves).
:- reexport(problems).
:- reexport(patterns).
:- reexport(reading, [best/1, at_a_glance/1, avoiding/2]).
:- reexport(evidence, [estimated/0]).
