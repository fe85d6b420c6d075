:- module(miai_crossing,
          [ error_text/2                % +Error, -Text
          ]).

/** <module> Prolog's side of the crossing

See engine.py. A ball of the form stop(Why) ends a request, and users' goals
can't catch it for good.
*/

:- use_module(library(apply)).
:- if(exists_source(library(json))).
:- use_module(library(json)).
:- else.
:- use_module(library(http/json)).
:- endif.
:- use_module(library(lists)).
:- use_module(library(prolog_wrap)).
:- use_module(budget).

:- set_prolog_flag(debug_on_error, false).  % or the tracer would read standard input
:- set_prolog_flag(gc_thread, false).       % which a fork would not have
:- set_prolog_flag(stack_limit, 268_435_456).
:- set_prolog_flag(encoding, utf8).
:- set_stream(user_output, encoding(utf8)), set_stream(user_error, encoding(utf8)).

:- dynamic may_halt/0.

%   Only the shell may end the process. Elsewhere halt/1 stops the goal.

:- wrap_predicate(system:halt(_), embedded, Halt,
                  (   miai_crossing:may_halt
                  ->  Halt
                  ;   miai_budget:stop('it called halt')
                  )).

%   enter(+Request, -JSON)

enter(request(Module, Goal, Interruptible), JSON) :-
    catch(( interruptible(Interruptible, call(Module:Goal, Value)),
            to_json(json([value=Value]), JSON)
          ),
          Ball,
          ( failure(Ball, Reply), to_json(Reply, JSON) )),
    flush_output(user_output).

to_json(Reply, JSON) :-
    with_output_to(string(JSON), json_write(current_output, Reply, [width(0)])).

interruptible(false, Goal) :-
    once(Goal).
interruptible(true, Goal) :-
    setup_call_cleanup(on_signal(int, Old, interrupt), once(Goal), on_signal(int, _, Old)).

interrupt(_Signal) :-
    throw(stop(interrupted)).

failure(stop(interrupted), json([interrupted= @(true)])) :- !.
failure(Ball, json([error=Text])) :-
    error_text(Ball, Text).

%   extend(+File, -Done): load a part of the bridge that not every run needs.

extend(File, done) :-
    load_files(File, [if(not_loaded), imports([])]).

%   goban:python(+Request, -Reply): requests.py lists what may be asked.

goban:python(Request, Reply) :-
    Plainly = [quoted(true), ignore_ops(true), character_escapes(false), module(miai_crossing)],
    format(string(Text), "~W", [Request, Plainly]),
    goban:service(Text, Reply).

%!  error_text(+Error, -Text) is det.
%
%   Text is one line that a user can act on.

error_text(error(miai(Text), _), Text) :- !.
error_text(error(existence_error(point, Term), _), Text) :- !,
    format(string(Text), "~p is not a point of this board", [Term]).
error_text(error(domain_error(colour, Term), _), Text) :- !,
    format(string(Text), "~p is not a colour: use black or white", [Term]).
error_text(error(existence_error(procedure, Qualified), _), Text) :- !,
    strip_module(Qualified, Module, Name/Arity),
    findall(Known, known_predicate(Module, Known), All),
    goban:python(unknown_predicate(Name, Arity, All), Text).
error_text(error(Formal, Context), Text) :- !,
    (   Context = context(_:Predicate, _), Predicate \== service/2
    ->  Shown = context(Predicate, _)
    ;   true
    ),
    one_line(error(Formal, Shown), Text).
error_text(Ball, Text) :-
    format(string(Text), "the goal threw ~W", [Ball, [quoted(true), max_depth(8)]]).

one_line(Message, Text) :-
    message_to_string(Message, Lines),
    normalize_space(string(Text), Lines).

known_predicate(Module, Known) :-
    (   module_property(miai, exports(Exports)),
        member(Predicate, Exports)
    ;   miai_overrides:users_predicate(Module, Predicate)
    ),
    format(atom(Known), "~w", [Predicate]).
