:- module(miai_shell,
          [ load/1, load/2, board/1, play/1, undo/0, goto/1, show/0, show/1, show/2, save/1,
            rules/1, why/1, help/0, help/1
          ]).

/** <module> The prompt: SWI-Prolog's own toplevel, about a position

The position lives in shell.py. Each goal that is typed runs under the same
budget as any other query, and says how certain its answers are.
*/

:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(miai_rules(internal/evidence)).
:- use_module(miai_bridge(prolog/budget)).
:- use_module(piped).
:- use_module(miai_bridge(query/goals)).
:- use_module(miai_bridge(query/why), [explain/1]).

:- set_prolog_flag(generate_debug_info, false).  % the tracer starts at the user's goal

:- meta_predicate why(0).

%!  load(+File) is det.
%
%   Open an SGF file or a diagram, at a game's end or a problem's start.

load(File) :-
    load(File, 0).

%!  load(+File, +Index) is det.
%
%   Open a game of a collection, counting from 0.

load(File, Index) :-
    must_be(nonneg, Index),
    as_text(File, Path),
    command(load(Path, Index)).

%!  board(+Spec) is det.
%
%   Start again on an empty board, such as 9, `round:9` or 'board.json'.

board(Spec) :-
    must_be(ground, Spec),
    format(atom(Text), "~w", [Spec]),
    command(board(Text)).

%!  play(+Moves) is det.
%
%   Play a move or a list of them. A move is a point, `pass`, or `Colour-Point`.

play(Moves) :-
    must_be(ground, Moves),
    flatten([Moves], List),
    maplist(as_move, List, Records),
    command(play(Records)).

as_move(Colour-Point, move(Side, Name)) :-
    !,
    maplist(as_text, [Colour, Point], [Side, Name]).
as_move(Point, Move) :-
    as_move(''-Point, Move).

%!  undo is det.
%
%   Take back the last move.

undo :-
    command(undo).

%!  goto(+Move) is det.
%
%   Go to the position after so many moves of the game that was loaded.

goto(Move) :-
    must_be(nonneg, Move),
    command(goto(Move)).

%!  show is det.
%
%   Draw the board.

show :-
    command(show('', ''), Drawing),
    writeln(Drawing).

%!  show(+Goal) is det.
%
%   Draw the board with Goal's answers, lens and main line marked.

show(Goal) :-
    show(Goal, '').

%!  show(+Goal, +File) is det.
%
%   As show/1, and save the picture as SVG.

show(Goal, File) :-
    may_write(File, Path),
    b_getval(miai_variables, Variables),
    include([_=Value]>>var(Value), Variables, Free),
    format(atom(Text), "~W", [Goal, [quoted(true), variable_names(Free), attributes(ignore)]]),
    command(show(Text, Path), Drawing),
    writeln(Drawing).

%!  save(+File) is det.
%
%   Save the game so far as SGF, or the board as SVG if File ends in `.svg`. It asks
%   before it replaces a file that it didn't write. Piped input must remove that first.

save(File) :-
    may_write(File, Path),
    command(save(Path)).

may_write(File, Path) :-
    as_text(File, Path),
    command(would_replace(Path), Replaces),
    (   Replaces == false
    ->  true
    ;   stream_property(user_input, tty(true)),
        format("~w exists. Replace it? (y/n) ", [File]),
        flush_output,
        get_single_char(Key),
        nl,
        memberchk(Key, `yY`)
    ->  true
    ;   format(string(Text), "~w exists, and has not been replaced", [File]),
        throw(error(miai(Text), _))
    ).

%!  rules(+Files) is det.
%
%   Use a file of your own rules, or a list of them, in place of any before. They
%   are loaded again whenever they change.

rules(Files) :-
    flatten([Files], List),
    maplist(as_text, List, Paths),
    command(rules(Paths)).

%!  why(:Goal) is nondet.
%
%   As Goal, and print the rules that make each answer true, and its readings in words.

why(Goal) :-
    explain(Goal).

%!  help is det.
%
%   List the predicates.

help :-
    goban:python(help(''), Text),
    writeln(Text).

%!  help(+Name) is det.
%
%   Describe one of your predicates, one of miai's, or one of SWI-Prolog's.

help(Topic) :-
    must_be(callable, Topic),
    (   Topic = Name/_
    ->  true
    ;   functor(Topic, Name, _)
    ),
    findall(Module:Name/Arity, users_own(Module, Name/Arity), Own),
    maplist(listing, Own),
    goban:python(help(Name), Text),
    (   Text \== ''
    ->  writeln(Text)
    ;   Own \== []
    ->  true
    ;   exists_source(library(help))
    ->  use_module(library(help), [help/1 as manual]),
        manual(Topic)
    ;   format("there is no help on ~q~n", [Topic])
    ).

users_own(Module, Predicate) :-
    default_module(user, Module),
    ( Module == user ; sub_atom(Module, 0, _, _, miai_rules_) ),
    miai_overrides:users_predicate(Module, Predicate).

as_text(Typed, Text) :-
    must_be(atomic, Typed),
    format(atom(Text), "~w", [Typed]).

command(Request) :-
    command(Request, _).

command(Request, Result) :-
    (   goban:depth(0)
    ->  goban:python(Request, Result),
        forget_evidence
    ;   throw(error(miai('the shell''s commands can''t be used inside after/2'), _))
    ).

% The toplevel

set_up(done) :-
    forall(module_property(miai_shell, exports(Commands)), maplist(miai:import_command, Commands)),
    assertz(miai_crossing:may_halt),
    set_prolog_flag(verbose, normal),
    set_prolog_flag(answer_write_options, [quoted(true), portray(true), max_depth(500), spacing(next_argument)]),
    begin(_, _),
    (   stream_property(user_input, tty(true))
    ->  use_module(library(editline)),
        el_wrap,
        catch(prolog_history(enable), _, true),     % the home directory may be read-only
        show,
        writeln('\nAsk a goal, such as eye(Colour, Points). help. lists the predicates; halt. leaves.\n')
    ;   true
    ).

toplevel(done) :-
    on_signal(int, _, interrupt),
    (   stream_property(user_input, tty(true))
    ->  prolog,
        catch(prolog_history(save), _, true)
    ;   answer_piped_goals(asking)
    ).

miai:import_command(Command) :-
    miai:import(miai_shell:Command).

interrupt(_Signal) :-
    (   nb_current(miai_running, true)
    ->  throw(stop(interrupted))
    ;   true                            % at the prompt, the editor drops the line
    ).

%   Goals are typed in `user`, which inherits from the rules that are in force.

begin(Module, Budget) :-
    goban:python(begin, [Module, Budget]),
    (   import_module(user, Module)
    ->  true
    ;   forall(( import_module(user, Old), Old \== system ), delete_import_module(user, Old)),
        add_import_module(user, Module, start)
    ),
    forget_evidence.

:- multifile user:expand_query/4.

user:expand_query(Typed, Goal, Variables, Variables) :-
    asking(Typed, Variables, Goal).

asking(Typed, Variables, miai_shell:asked(Variables, Goal)) :-
    nonvar(Typed),
    \+ memberchk(Typed, [end_of_file, halt, trace, notrace, debug, nodebug]),
    prepare(Typed, Variables, Goal).

asked(Variables, Goal) :-
    b_setval(miai_variables, Variables),
    catch(asked(Goal), Ball, (nb_setval(miai_running, false), complain(Ball))).

asked(Goal) :-
    notrace(begin_or_keep(Module, Budget)),
    nb_setval(miai_running, true),
    (   call_cleanup(within_limits(Budget, Module, Goal), Finished = true),
        notrace(remark),
        (   Finished == true
        ->  !
        ;   (   true
            ;   nb_setval(miai_running, true),
                fail
            )
        )
    ;   notrace(remark),
        fail
    ).

begin_or_keep(Module, Budget) :-
    catch(begin(Module, Budget), Error, true),
    (   var(Error)
    ->  true
    ;   ignore(complain(Error)),
        Module-Budget = miai-inferences(20_000_000)
    ).

%   Time that is spent in the tracer is not the goal's. What the user defines at
%   the prompt is in `user`, and everything else in the module of the rules.

within_limits(Budget, Module, Goal) :-
    Qualified = user:Goal,
    notrace(forget_stale_imports(Module)),
    (   tracing
    ->  call(Qualified)
    ;   within_budget(Budget, Qualified)
    ).

%   `user` keeps a link to each inherited predicate that it has called.

forget_stale_imports(Module) :-
    forall(( current_predicate(user:Name/Arity),
             functor(Head, Name, Arity),
             predicate_property(user:Head, imported_from(Home)),
             sub_atom(Home, 0, _, _, miai_rules_),
             Home \== Module
           ),
           abolish(user:Name/Arity)).

remark :-
    nb_setval(miai_running, false),
    goban:python(remark, Text),
    (   Text == ''
    ->  true
    ;   ansi_format(comment, "~N% ~w~n", [Text])
    ).

complain(Ball) :-
    notrace,
    (   Ball == stop(interrupted)
    ->  Text = 'interrupted, so the answer is unknown'
    ;   spent(Ball, Why)
    ->  format(string(Text), "the goal was stopped, so the answer is unknown: ~w", [Why])
    ;   miai_crossing:error_text(Ball, Text)
    ),
    throw(miai_says(Text)).

:- multifile prolog:message//1.

prolog:message(miai_says(Text)) --> ['~w'-[Text]].
prolog:message(unhandled_exception(miai_says(Text))) --> ['~w'-[Text]].
