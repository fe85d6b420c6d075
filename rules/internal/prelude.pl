:- module(miai_prelude, []).

/** <module> What every module above the board starts from
*/

:- reexport(library(aggregate)).
:- reexport(library(apply)).
:- reexport(library(error)).
:- reexport(library(lists)).
:- reexport(library(ordsets)).
:- reexport(library(pairs)).
:- reexport(library(solution_sequences)).
:- reexport(miai_rules(exact/board)).
:- reexport(miai_rules(exact/chains)).
:- reexport(arguments).
:- reexport(evidence).
:- reexport(regions).
