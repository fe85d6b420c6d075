:- module(miai_budget,
          [ within_budget/2,            % +Budget, :Goal
            spent/2,                    % +Ball, -Why
            stop/1                      % +Why
          ]).

/** <module> Stopping a goal

A budget is inferences(Count) or seconds(Time).
*/

:- use_module(library(wfs), [call_delays/2]).
:- use_module(miai_rules(internal/evidence)).

:- set_prolog_flag(generate_debug_info, false).  % the tracer shows the user's goal alone

:- meta_predicate within_budget(+, 0).

%   Without a signal of its own, a thread that sleeps or waits would not hear its alarm.

:- prolog_alert_signal(_, vtalrm).

%!  within_budget(+Budget, :Goal) is nondet.
%
%   As Goal, but throws stop(spent(Why)) when all its answers together have used
%   up Budget.

within_budget(Budget, Goal) :-
    nb_setval(miai_stop, none),
    statistics(inferences, Start),
    (   call_cleanup(limited(Budget, well_founded(Goal)), Finished = true),
        not_stopped(Budget, Start),
        (   Finished == true
        ->  !
        ;   true
        )
    ;   not_stopped(Budget, Start),
        fail
    ).

%!  spent(+Ball, -Why) is semidet.

spent(stop(spent(Why)), Why).
spent(error(resource_error(_), _), 'it ran out of memory').

%!  stop(+Why)
%
%   A goal may catch the ball, but what it finds then doesn't count.

stop(Why) :-
    nb_setval(miai_stop, Why),
    throw(stop(spent(Why))).

not_stopped(Budget, Start) :-
    nb_getval(miai_stop, Why),
    (   Why \== none
    ->  stop(Why)
    ;   Budget = inferences(Limit),
        statistics(inferences, Now),
        Now - Start > Limit
    ->  stop('it used up its budget')
    ;   true
    ).

%   A table may leave an answer undefined, which is no proof of it.

well_founded(Goal) :-
    call_delays(Goal, Delays),
    (   Delays == true
    ->  true
    ;   estimated
    ).

limited(inferences(Limit), Goal) :-
    call_with_inference_limit(Goal, Limit, Result),
    (   Result == inference_limit_exceeded
    ->  stop('it used up its budget')
    ;   true
    ).
limited(seconds(Seconds), Goal) :-
    (   nb_current(miai_deadline, Outer)
    ->  true
    ;   Outer = none
    ),
    Clock = clock(Seconds, none, Outer),
    setup_call_cleanup(start(Clock), timed(Clock, Goal), pause(Clock)).

%   The clock stops between answers, where a user at the prompt may think. In
%   clock(Left, Alarm, Outer), Outer is the deadline of any goal that this one is in.

timed(Clock, Goal) :-
    call_cleanup(Goal, Finished = true),
    (   Finished == true
    ->  true
    ;   sig_atomic(pause(Clock))
    ;   sig_atomic(start(Clock)),
        fail
    ).

start(Clock) :-
    arg(1, Clock, Left),
    get_time(Now),
    Deadline is Now + Left,
    nb_setval(miai_deadline, Deadline),
    thread_self(Self),
    thread_property(Self, id(Thread)),
    goban:python(set_alarm(Thread, Left), Alarm),
    nb_setarg(2, Clock, Alarm).

pause(clock(_, none, _)) :- !.
pause(Clock) :-
    Clock = clock(_, Alarm, Outer),
    nb_getval(miai_deadline, Deadline),
    nb_setval(miai_deadline, Outer),
    get_time(Now),
    Left is max(0, Deadline - Now),
    nb_setarg(1, Clock, Left),
    nb_setarg(2, Clock, none),
    goban:python(clear_alarm(Alarm), _).

%   An alarm may ring just too late, when its thread has gone on to something else.

ring(Thread) :-
    catch(thread_signal(Thread, look_at_clock), error(_, _), true).

look_at_clock :-
    (   nb_current(miai_deadline, Deadline),
        Deadline \== none,
        get_time(Now),
        Now >= Deadline
    ->  stop('it ran out of time')
    ;   true
    ).
