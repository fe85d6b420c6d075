:- module(miai_overrides,
          [ builtin/1                   % +Goal
          ]).

/** <module> Users' own rules

Each set of files is loaded into a module of its own, which inherits from
`miai`. While it is in use, each of our predicates that it defines again is
wrapped to call the user's, so that every rule above it follows. The words of
exact/goals.pl are the exception.
*/

:- use_module(library(lists)).
:- use_module(library(prolog_wrap)).

:- dynamic wrapped/3, loading/1, complaint/1, source/2.

:- miai:import(miai_overrides:builtin/1).

%!  builtin(+Goal) is nondet.
%
%   Goal holds by miai's own rule, even where a file of yours overrides it.

builtin(Goal) :-
    must_be(callable, Goal),
    (   wrapped(_:Goal, Original, _)
    ->  call(Original)
    ;   miai:Goal
    ).

is_overridden(Goal) :-
    \+ \+ wrapped(_:Goal, _, _).

%   load(+Module, +Sources, -Done): Sources pairs each file's name with its text.

load(Module, Sources, done) :-
    set_module(Module:base(miai)),
    retractall(complaint(_)),
    setup_call_cleanup(asserta(loading(Module)),
                       forall(member(File-Text, Sources), load_text(Module, File, Text)),
                       retractall(loading(_))),
    (   complaint(Complaint)
    ->  throw(error(miai(Complaint), _))
    ;   true
    ).

load_text(Module, File, Text) :-
    atomic_list_concat([File, Module], '#', Source),
    assertz(source(Module, Source)),
    setup_call_cleanup(
        open_string(Text, Stream),
        (   set_stream(Stream, file_name(File)),
            load_files(Module:Source, [stream(Stream), redefine_module(true)])
        ),
        close(Stream)).

%   A file that the rules load is read afresh for each set of rules. Prolog would
%   keep the old text, or refuse to load it into a second module.

:- multifile user:prolog_load_file/2.

user:prolog_load_file(Into:Spec, Options) :-
    loading(Module),
    \+ memberchk(stream(_), Options),
    absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
    current_prolog_flag(home, Home),
    \+ sub_atom(File, 0, _, _, Home),
    \+ ( source_file_property(File, module(Ours)), sub_atom(Ours, 0, _, _, miai) ),
    \+ source(Module, File),
    assertz(source(Module, File)),
    load_files(Into:File, [if(true), register(false), redefine_module(true)|Options]).

%   sources(+Module, -Files): all that were loaded or included for Module.

sources(Module, Files) :-
    findall(File, (source(Module, Source), part(Source, File)), Files).

part(File, File).
part(File, Part) :-
    source_file_property(File, includes(Included, _)),
    part(Included, Part).

%   Loading goes on after an error, so errors are collected as they are printed.

:- multifile user:message_hook/3, user:prolog_load_file/2,
             system:goal_expansion/2, system:term_expansion/2.

user:message_hook(Message, error, _) :-
    loading(_),
    (   Message = error(syntax_error(What), Where),
        Where =.. [_, _, Line|_]
    ->  Error = error(syntax_error(What), _),
        prolog_load_context(file, File)
    ;   source_location(File, Line),
        Error = Message
    ),
    miai_crossing:error_text(Error, Text),
    format(string(Complaint), "~w: line ~w: ~w", [File, Line, Text]),
    assertz(complaint(Complaint)).

system:goal_expansion(Catch, Guarded) :-
    loading(Module),
    prolog_load_context(module, Module),
    miai_goals:guarded(Catch, Guarded).

%   Only a user's own clauses replace ours. So what a library exports under one of our
%   names, as clpfd does chain/2, is not imported.

user:prolog_load_file(Module:library(Name), Options) :-
    Module \== miai,
    default_module(Module, miai),
    \+ memberchk(miai(imports), Options),
    load_files(Module:library(Name), [miai(imports)|Options]),
    module_property(miai, exports(Ours)),
    forall(( member(Predicate, Ours), is_from_a_library(Module, Predicate) ),
           abolish(Module:Predicate)).

is_from_a_library(Module, Name/Arity) :-
    functor(Head, Name, Arity),
    predicate_property(Module:Head, imported_from(Home)),
    module_property(Home, class(library)).

%   A module of the user's sees the board too.

system:term_expansion((:- module(Name, Exports)),
                      [(:- module(Name, Exports)), (:- set_module(base(miai)))]) :-
    loading(_),
    source_location(File, _),
    current_prolog_flag(home, Home),
    \+ atom_concat(Home, _, File).

%   A user's patterns add to ours, where any other predicate would replace it.

system:term_expansion(Clause, Renamed) :-
    loading(Module),
    prolog_load_context(module, Module),
    (   Clause = (pattern(Name, Points) :- Body)
    ->  true
    ;   Clause-Body = pattern(Name, Points)-true
    ),
    discontiguous(Module:own_pattern/2),
    Renamed = (own_pattern(Name, Points) :- Body).

%   use(+Module, -Overridden): let Module's rules, and no others, override ours.

use(Module, Overridden) :-
    forall(retract(wrapped(Home:Head, _, _)),
           (   functor(Head, Name, Arity),
               unwrap_predicate(Home:Name/Arity, override)
           )),
    retractall(miai_patterns:users_module(_)),
    assertz(miai_patterns:users_module(Module)),
    module_property(miai, exports(Ours)),
    findall(Name, (member(Name/Arity, Ours), override(Module, Name/Arity)), Overridden).

override(Module, Name/Arity) :-
    functor(Head, Name, Arity),
    predicate_property(miai:Head, implementation_module(Home)),
    predicate_property(Module:Head, implementation_module(Theirs)),
    Theirs \== Home,
    Home \== miai_forcing,
    wrap_predicate(Home:Head, override, Original, Theirs:Head),
    assertz(wrapped(Home:Head, Original, Theirs)).

users_predicate(Module, Name/Arity) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)).
