:- module(miai_tabling,
          [ is_tabled/1                 % :Goal
          ]).

/** <module> Tables that follow the position

A plain table would not notice that after/2 has changed the board. So `:- table p/1`
in a user's rules tables another predicate, whose first argument is the
circumstances of the call, and p/1 is wrapped to go through that.

Tables last for one query. What an entry consulted was noted as evidence when it was
filled, so it need not be noted again.
*/

:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(prolog_wrap)).
:- use_module(miai_rules(internal/evidence)).

:- meta_predicate is_tabled(:).

:- set_module(miai_tables:base(system)).
:- dynamic twin/4.                      % Module, Head, Key, Tabled

%   These come before SWI-Prolog's own expansion, in modules that can see the board.

:- multifile miai:term_expansion/2, miai:goal_expansion/2.

miai:term_expansion((:- table Specs), [(:- initialization(Declare, now))]) :-
    prolog_load_context(module, Module),
    Declare = miai_tabling:follow_position(Specs, Module, variant).

miai:goal_expansion(tnot(Goal), (miai_evidence:circumstances(Key), tnot(Tabled))) :-
    prolog_load_context(module, Module),
    nonvar(Goal),
    miai_tabling:twin(Module, Goal, Key, Tabled).

is_tabled(Module:Goal) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    \+ \+ twin(Home, Goal, _, _).

follow_position(Specs, _, _) :-
    var(Specs),
    !,
    instantiation_error(Specs).
follow_position(Module:Specs, _, Options) :-
    !,
    follow_position(Specs, Module, Options).
follow_position(Specs as More, Module, Options) :-
    !,
    follow_position(Specs, Module, (Options, More)).
follow_position((Spec, Specs), Module, Options) :-
    !,
    follow_position(Spec, Module, Options),
    follow_position(Specs, Module, Options).
follow_position(Name//Arity, Module, Options) :-
    !,
    Full is Arity + 2,
    follow_position(Name/Full, Module, Options).
follow_position(Name/Arity, Module, Options) :-
    !,
    functor(Head, Name, Arity),
    follow_position(Head, Module, Options).
follow_position(Moded, Module, Options) :-
    must_be(callable, Moded),
    Moded =.. [Name|Modes],
    same_length(Modes, Arguments),
    atomic_list_concat([Module, Name], :, Twin),
    Head =.. [Name|Arguments],
    Tabled =.. [Twin, Key|Arguments],
    TabledModes =.. [Twin, _|Modes],
    retractall(twin(Module, Head, _, _)),
    assertz(twin(Module, Head, Key, miai_tables:Tabled)),
    wrap_predicate(Module:Head, tabling, Clauses,
                   (miai_evidence:circumstances(Key), miai_tables:Tabled)),
    retractall(miai_tables:Tabled),
    table(miai_tables:(TabledModes as (Options, private))),
    assertz(miai_tables:(Tabled :- Clauses)).
