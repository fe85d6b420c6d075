:- module(miai_evidence,
          [ estimated/0,
            remembered/1,               % :Goal
            cite/1,                     % +Finding
            citation/1,                 % -Finding
            forget_evidence/0,
            was_estimated/0
          ]).

/** <module> What a query has consulted so far

A query is as certain as the weakest thing that it consulted, also when it
fails. So what is noted here is not undone by backtracking.
*/

:- use_module(library(lists)).

:- meta_predicate remembered(0).

%!  estimated is det.
%
%   The rule that calls this is a judgement, not a proof. The query that
%   reaches it is `estimated` at best.

estimated :-
    nb_setval(miai_estimated, true).

was_estimated :-
    nb_current(miai_estimated, true).

%   cite(+Finding): the answer that is being derived rests on this finding last.

cite(none) :- !.
cite(Finding) :-
    b_setval(miai_citation, Finding).

citation(Finding) :-
    (   nb_current(miai_citation, Finding),
        integer(Finding)
    ->  true
    ;   Finding = none
    ).

%   remembered(:Goal): as Goal, but each answer comes once, and they are worked
%   out once for each position that the query visits. A plain table would not
%   notice that after/2 has changed the board. Goal's readings are always evidence,
%   and avoid nothing, whatever the manner of the rule that first needed it.

remembered(Goal) :-
    goban:position_key(Position),
    memory(Memory),
    (   trie_lookup(Memory, Position-Goal, Answers)
    ->  true
    ;   findall(Goal, (b_setval(miai_manner, usual), Goal), All),
        list_to_set(All, Answers),
        trie_update(Memory, Position-Goal, Answers)
    ),
    member(Goal, Answers).

memory(Memory) :-
    nb_current(miai_memory, Memory),
    Memory \== none,
    !.
memory(Memory) :-
    trie_new(Memory),
    nb_setval(miai_memory, Memory).

forget_evidence :-
    nb_setval(miai_estimated, false),
    (   nb_current(miai_memory, Memory),
        Memory \== none
    ->  nb_setval(miai_memory, none),
        trie_destroy(Memory)
    ;   true
    ).
