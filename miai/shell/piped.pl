:- module(miai_piped,
          [ answer_piped_goals/1        % :Expand
          ]).

/** <module> The prompt, when its input is not a terminal

SWI-Prolog's toplevel would wait for a key after an answer, and take it from the
next goal. Nobody is there to press one, so this prints every answer.
*/

:- use_module(library(apply)).
:- use_module(library(yall)).

:- meta_predicate answer_piped_goals(3).

%!  answer_piped_goals(:Expand) is det.
%
%   Answer each goal on standard input, as call(Expand, Typed, Variables, Goal)
%   rewrites it, if it does.

answer_piped_goals(Expand) :-
    prompt(_, ''),
    set_stream(user_input, record_position(false)),     % which the output would share
    repeat,
    catch(( answer_next(Expand, Typed), flush_output ), Error, true),
    (   var(Error)
    ->  Typed == end_of_file
    ;   Error = error(io_error(write, Stream), _),
        stream_property(Stream, alias(user_output))
    ->  set_output(user_error),         % nobody reads on, as after `| head`
        set_stream(user_error, alias(user_output))
    ;   report(Error),
        fail
    ),
    !.

answer_next(Expand, Typed) :-
    skip_requests_for_more,
    read_term(user_input, Typed, [module(user), variable_names(Variables)]),
    (   Typed == end_of_file
    ->  true
    ;   ( call(Expand, Typed, Variables, Goal) -> true ; Goal = Typed ),
        answer(user:Goal, Variables)
    ).

skip_requests_for_more :-
    peek_char(user_input, Char),
    (   ( Char == (;) ; Char \== end_of_file, char_type(Char, space) )
    ->  get_char(user_input, _),
        skip_requests_for_more
    ;   true
    ).

answer(Goal, Variables) :-
    call_cleanup(Goal, Finished = true),
    print_bindings(Variables),
    (   Finished == true
    ->  !,
        format(".~n~n")
    ;   format(" ;~n"),
        fail
    ).
answer(_, _) :-
    format("~Nfalse.~n~n").

print_bindings(Variables) :-
    partition([_=Value]>>var(Value), Variables, Free, Bound),
    current_prolog_flag(answer_write_options, Options),
    maplist(binding_text([priority(699), variable_names(Free)|Options]), Bound, Texts),
    (   Texts == []
    ->  format("~Ntrue")
    ;   atomic_list_concat(Texts, ',\n', All),
        format("~N~w", [All])
    ).

binding_text(Options, Name=Value, Text) :-
    format(string(Text), "~w = ~W", [Name, Value, Options]).

report(unwind(Why)) :-                  % which is how later versions halt and abort
    !,
    throw(unwind(Why)).
report(Error) :-
    (   Error = error(_, _)
    ;   Error = miai_says(_)
    ),
    !,
    print_message(error, Error).
report(Ball) :-
    print_message(error, unhandled_exception(Ball)).
