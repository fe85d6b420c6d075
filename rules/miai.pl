:- module(miai, []).

/** <module> Go, on any graph

Points are atoms such as `d4`, and the colours are `black` and `white`. A chain
is named by any of its stones, and enumerated once, by its first. A list of
points is an ordered set. A move with its colour is written `black-d4`.

A rule in exact/ is true by definition or by theorem. One in judged/ is a player's
judgement: to call it makes a query `estimated`.
*/

:- set_module(base(system)).

:- reexport(exact/board).
:- reexport(exact/edges).
:- reexport(exact/chains).
:- reexport(exact/asking).
:- reexport(exact/goals).
:- reexport(exact/proofs, except([weighed/2])).
:- reexport(exact/capture).
:- reexport(exact/connection, except([link_apart/3])).
:- reexport(exact/threats).
:- reexport(exact/life).
:- reexport(exact/tesuji).
:- reexport(exact/safety, except([is_cramped/2])).
:- reexport(exact/territory).
:- reexport(exact/counting, except([lead/3])).
:- reexport(exact/subgames, [endgame_region/3]).
:- reexport(exact/values).
:- reexport(exact/patterns).
:- reexport(exact/shapes, [shape_name/2]).

:- reexport(judged/nearness, [near/2]).
:- reexport(judged/groups, [linked/2, family/2, main_stones/2, group_stones/2, elbow_room/2]).
:- reexport(judged/reach).
:- reexport(judged/eyes, except([likely_eye/2, likely_territory/2, must_connect/4])).
:- reexport(judged/area).
:- reexport(judged/corners).
:- reexport(judged/dead_stones, [ownership/2]).
:- reexport(judged/scoring, except([removed/2])).
:- reexport(judged/urgency, [urgent_subgame/3]).
:- reexport(judged/ko_threats).
:- reexport(judged/moves).
:- reexport(judged/problems).

%   A module is a judgement unless it is in one of the two other folders.

:- prolog_load_context(directory, Rules),
   forall(( module_property(Module, file(File)),
            atom_concat(Rules, Path, File),
            \+ ( member(Start, ['/exact/', '/internal/', '/miai.pl']), atom_concat(Start, _, Path) ),
            module_property(Module, exports(Exports)),
            member(Name/Arity, Exports),
            functor(Head, Name, Arity)
          ),
          miai_evidence:judgement(Module:Head)).
