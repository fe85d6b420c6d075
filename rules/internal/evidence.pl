:- module(miai_evidence,
          [ estimated/0,
            as_hint/1,                  % :Goal
            judgement/1,                % :Head
            is_judgement/1,             % :Goal
            reading_options/1,          % -Options
            with_option/2,              % +Change, :Goal
            circumstances/1,            % -Key
            remembered/1,               % :Goal
            apart/1,                    % :Goal
            afresh/1,                   % :Goal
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

:- meta_predicate as_hint(0), judgement(:), is_judgement(:), with_option(+, 0), remembered(0),
                  apart(0), afresh(0).

:- dynamic judged/2.
:- multifile forgotten/0.               % each clause forgets something of the last query

%!  estimated is det.
%
%   The rule that calls this is a judgement, not a proof. The query that
%   reaches it is `estimated` at best. Only rules of your own need say so.

estimated :-
    goban:estimate.

%   as_hint(:Goal): as once(Goal), but nothing that it consults is evidence. An
%   exact rule may use it only to choose what it then shows in earnest.

as_hint(Goal) :-
    goban:is_hint,
    !,
    once(Goal).
as_hint(Goal) :-
    setup_call_cleanup(goban:toggle_hint, once(Goal), goban:toggle_hint).

%   judgement(:Head): whatever calls this predicate is an estimate.

judgement(Module:Head) :-
    assertz(judged(Module, Head)),
    wrap_predicate(Module:Head, judgement, Rule, (goban:estimate, Rule)).

is_judgement(Module:Goal) :-
    \+ \+ judged(Module, Goal).

%   reading_options(-Options): how readings are done. In options(Effort, Avoided, Ko), Ko is
%   `outright` unless a win by ko will do.

reading_options(Options) :-
    (   nb_current(miai_options, Current),
        Current = options(_, _, _)
    ->  Options = Current
    ;   default_options(Options)
    ).

default_options(options(full, [], outright)).

with_option(Change, Goal) :-
    reading_options(Before),
    changed(Change, Before, Options),
    b_setval(miai_options, Options),
    call(Goal),
    b_setval(miai_options, Before).

changed(effort(Effort), options(_, Avoided, Ko), options(Effort, Avoided, Ko)).
changed(avoiding(Avoided), options(Effort, _, Ko), options(Effort, Avoided, Ko)).
changed(ko(Ko), options(Effort, Avoided, _), options(Effort, Avoided, Ko)).
changed(defaults, _, Options) :-
    default_options(Options).

%   circumstances(-Key): all that an answer can depend on within one query.

circumstances(Supposed-Options-Role) :-
    (   goban:depth(0)
    ->  Supposed = []
    ;   goban:python(supposed, Supposed)
    ),
    reading_options(Options),
    role(Role).

role(Role-Call) :-
    (   goban:is_hint
    ->  Role = hint
    ;   Role = evidence
    ),
    (   nb_current(miai_call, Call),
        integer(Call)
    ->  true
    ;   Call = none
    ).

%   apart(:Goal): as Goal, for evidence of its own. So it shares nothing that is
%   remembered or tabled. afresh/1 also gives it the default options.

apart(Goal) :-
    role(_-Before),
    flag(miai_calls, Call, Call + 1),
    b_setval(miai_call, Call),
    call(Goal),
    b_setval(miai_call, Before).

afresh(Goal) :-
    apart(with_option(defaults, Goal)).

%   cite(+Finding): the answer that is being derived rests on this finding last. To
%   cite `none` changes nothing, and to cite `nothing` forgets the last.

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
%   out once for each position that the query visits, with the default options. What was
%   worked out as a hint left no evidence, so it is kept apart.

remembered(Goal) :-
    goban:position_key(Position),
    role(Role),
    memory(Memory),
    (   trie_lookup(Memory, Position-Role-Goal, Answers)
    ->  true
    ;   findall(Goal, with_option(defaults, Goal), All),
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
    forall(forgotten, true),
    (   nb_current(miai_memory, Memory),
        Memory \== none
    ->  nb_setval(miai_memory, none),
        trie_destroy(Memory)
    ;   true
    ).
