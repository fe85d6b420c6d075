% Ordinary Prolog, which must change no answer.

:- use_module(library(clpfd)).
:- table tabled/1.

tabled(Goal) :-
    call(Goal).
