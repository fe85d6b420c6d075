:- module(miai, []).

/** <module> Go, on any graph

Every level of understanding, from the lowest. Each uses only those before it.

Points are atoms such as `d4`, and the colours are `black` and `white`. A chain
is named by any of its stones, and enumerated once, by its first. A list of
points is an ordered set. A move with its colour is written `black-d4`.
*/

:- set_module(base(system)).

:- reexport(board).
:- reexport(edges).
:- reexport(chains).
:- reexport(capture).
:- reexport(connection).
:- reexport(threats).
:- reexport(eyes).
:- reexport(life).
:- reexport(area).
:- reexport(safety).
:- reexport(settling, [ownership/2]).
:- reexport(holdings, except([removed/2])).
:- reexport(counting, except([lead/3])).
:- reexport(subgames, except([region/5])).
:- reexport(values).
:- reexport(moves).
:- reexport(problems).
:- reexport(patterns).
:- reexport(reading, [best/1, at_a_glance/1, avoiding/2]).
:- reexport(evidence, [estimated/0]).
