:- module(miai_evidence,
          [ estimated/0,
            tentatively/1,              % :Goal
            judgement/1,                % :Head
            is_judgement/1,             % :Goal
            manner/1,                   % -Manner
            in_manner/2,                % +Change, :Goal
            circumstances/1,            % -Key
            remembered/1,               % :Goal
            cite/1,                     % +Finding
            citation/1,                 % -Finding
            forget_evidence/0
          ]).

/** <module> What a query has consulted so far

A query is as certain as the weakest thing that it consulted, also when it
fails. So the kernel keeps that, where backtracking doesn't undo it.
*/

:- use_module(library(lists)).
:- use_module(library(prolog_wrap)).

:- meta_predicate tentatively(0), judgement(:), is_judgement(:), in_manner(+, 0), remembered(0).

:- dynamic judged/2.

%!  estimated is det.
%
%   The rule that calls this is a judgement, not a proof. The query that
%   reaches it is `estimated` at best. Only rules of your own need say so.

estimated :-
    goban:estimate.

%   tentatively(:Goal): as once(Goal), but nothing that it consults is evidence. An
%   exact rule may use it only to choose what it then shows in earnest.

tentatively(Goal) :-
    goban:is_tentative,
    !,
    once(Goal).
tentatively(Goal) :-
    setup_call_cleanup(goban:toggle_tentative, once(Goal), goban:toggle_tentative).

%   judgement(:Head): whatever calls this predicate is an estimate.

judgement(Module:Head) :-
    assertz(judged(Module, Head)),
    wrap_predicate(Module:Head, judgement, Rule, (goban:estimate, Rule)).

is_judgement(Module:Goal) :-
    \+ \+ judged(Module, Goal).

%   manner(-Manner): how readings are done. In manner(Depth, Avoided, Ko), Ko is
%   `outright` unless a win by ko will do.

manner(Manner) :-
    (   nb_current(miai_manner, Current),
        Current = manner(_, _, _)
    ->  Manner = Current
    ;   usual_manner(Manner)
    ).

usual_manner(manner(full, [], outright)).

in_manner(Change, Goal) :-
    manner(Before),
    changed(Change, Before, Manner),
    b_setval(miai_manner, Manner),
    call(Goal),
    b_setval(miai_manner, Before).

changed(depth(Depth), manner(_, Avoided, Ko), manner(Depth, Avoided, Ko)).
changed(avoiding(Avoided), manner(Depth, _, Ko), manner(Depth, Avoided, Ko)).
changed(ko(Ko), manner(Depth, Avoided, _), manner(Depth, Avoided, Ko)).
changed(usual, _, Manner) :-
    usual_manner(Manner).

%   circumstances(-Key): all that an answer can depend on within one query.

circumstances(Supposed-Manner-Role) :-
    (   goban:depth(0)
    ->  Supposed = []
    ;   goban:python([supposed], Supposed)
    ),
    manner(Manner),
    role(Role).

role(Role) :-
    (   goban:is_tentative
    ->  Role = tentative
    ;   Role = evidence
    ).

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
%   out once for each position that the query visits, in the usual manner. What was
%   worked out tentatively left no evidence, so it is kept apart.

remembered(Goal) :-
    goban:position_key(Position),
    role(Role),
    memory(Memory),
    (   trie_lookup(Memory, Position-Role-Goal, Answers)
    ->  true
    ;   findall(Goal, in_manner(usual, Goal), All),
        list_to_set(All, Answers),
        trie_update(Memory, Position-Role-Goal, Answers)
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
    abolish_private_tables,
    (   nb_current(miai_memory, Memory),
        Memory \== none
    ->  nb_setval(miai_memory, none),
        trie_destroy(Memory)
    ;   true
    ).
