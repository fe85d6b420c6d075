:- module(miai_sandbox, []).

/** <module> Goals from strangers

Once this is loaded, every goal must pass library(sandbox). Our own predicates are
safe, and those that take a goal are as safe as it is. The sandbox allows assert/1,
so a process that has loaded this should answer one goal and end.
*/

:- use_module(library(lists)).
:- use_module(library(sandbox)).

:- multifile sandbox:safe_primitive/1, sandbox:safe_meta/2, miai_goals:admit/1.

%   Those that take no goal.

term_expansion(our_primitives, Clauses) :-
    module_property(miai, exports(Exports)),
    findall(sandbox:safe_primitive(Module:Head),
            ( member(Name/Arity, Exports),
              functor(Head, Name, Arity),
              \+ predicate_property(miai:Head, meta_predicate(_)),
              predicate_property(miai:Head, implementation_module(Module))
            ),
            Clauses).

our_primitives.

sandbox:safe_meta(miai_board:after(_, Goal), [Goal]).
sandbox:safe_meta(miai_asking:best(Goal), [Goal]).
sandbox:safe_meta(miai_asking:with_ko(Goal), [Goal]).
sandbox:safe_meta(miai_asking:at_a_glance(Goal), [Goal]).
sandbox:safe_meta(miai_asking:avoiding(_, Goal), [Goal]).
sandbox:safe_meta(miai_forcing:forces(_, Goal, _), [Goal]).
sandbox:safe_meta(miai_forcing:assured(_, Goal), [Goal]).
sandbox:safe_meta(miai_forcing:keeps(_, Goal), [Goal]).
sandbox:safe_meta(miai_forcing:achieves(Reading, _), [Reading]).
sandbox:safe_meta(miai_forcing:at_stake(_, Reading), [Reading]).
sandbox:safe_meta(miai_forcing:together(Subjects, Reading), [Subjects, Reading]).
sandbox:safe_meta(miai_forcing:within(_, Reading), [Reading]).
sandbox:safe_meta(miai_forcing:unless(Lost, Reading), [Lost, Reading]).
sandbox:safe_meta(miai_threats:threat(Fact, _, _), Goals) :-
    exclude(var, [Fact], Goals).
sandbox:safe_meta(miai_threats:double_threat(Fact, Other, _), Goals) :-
    exclude(var, [Fact, Other], Goals).
sandbox:safe_meta(miai_proofs:certainty(Goal, _), [Goal]).
sandbox:safe_meta(miai_proofs:lens(Goal, _), [Goal]).
sandbox:safe_meta(miai_proofs:main_line(Goal, _), [Goal]).

miai_goals:admit(Goal) :-
    catch(safe_goal(Goal), error(Formal, Context), refuse(Formal, Context)).

refuse(existence_error(procedure, Head), _) :-
    !,
    strip_module(Head, Module, Plain),
    functor(Plain, Name, Arity),
    throw(error(existence_error(procedure, Module:Name/Arity), _)).
refuse(_, _) :-
    throw(error(miai("the page runs only goals that can't reach the system or its files"), _)).
