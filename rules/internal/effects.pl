:- module(miai_effects,
          [ without_effects/2,          % :Goal, -Dynamic
            is_ours/1                   % +Module
          ]).

/** <module> Goals that a search can't test

A search tests a goal in any order, any number of times, and keeps the answers. So
the goal must depend on the position alone, and change nothing. Any part of a term
might get called, so every part is looked at, and so are the user's clauses for it.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).

:- meta_predicate without_effects(0, -).

%   without_effects(:Goal, -Dynamic): raise an error if Goal may have any. Dynamic are
%   the heads of the dynamic predicates that it may read.

without_effects(Goal, Dynamic) :-
    inspect([Goal], [], Heads),
    findall(Head, (member(Head, Heads), predicate_property(Head, dynamic)), Dynamic).

inspect([], Heads, Heads).
inspect([Module:Term|Terms], Seen, Heads) :-
    findall(Name/Arity, part(Term, Name, Arity), Found),
    sort(Found, Parts),
    maplist(refuse_effect(Module), Parts),
    findall(Head, (member(Part, Parts), users_rule(Module, Part, Head), \+ memberchk(Head, Seen)), New),
    findall(Home:Body, (member(Home:Head, New), clause(Home:Head, Body), Body \== true), Bodies),
    append(New, Seen, Now),
    append(Bodies, Terms, Left),
    inspect(Left, Now, Heads).

part(Term, Name, Arity) :-
    sub_term(Part, Term),
    callable(Part),
    \+ ( atom(Part), goban:is_point(Part) ),
    (   compound(Part)
    ->  compound_name_arity(Part, Name, Arity)
    ;   Name/Arity = Part/0
    ).

%   A closure gets more arguments when it is called.

users_rule(Module, Name/Fewest, Home:Head) :-
    \+ current_op(_, _, Name),
    Most is Fewest + 3,
    between(Fewest, Most, Arity),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, implementation_module(Home)),
    module_property(Home, class(user)),
    \+ is_ours(Home),
    predicate_property(Home:Head, number_of_clauses(_)).

is_ours(Module) :-
    (   Module == goban
    ->  true
    ;   sub_atom(Module, 0, _, _, miai_),
        module_property(Module, file(_))
    ).

refuse_effect(Module, Name/Arity) :-
    (   effect(Name, Arities),
        memberchk(Arity, Arities),
        \+ ( users_rule(Module, Name/Arity, _:Own), functor(Own, _, Arity) )
    ->  format(string(Text),
               "the goal of a search must depend on the position alone, and change nothing, so it can't use ~w/~w",
               [Name, Arity]),
        throw(error(miai(Text), _))
    ;   true
    ).

term_expansion(effects(Names, Arities), Clauses) :-
    findall(effect(Name, Arities), member(Name, Names), Clauses).

effects([assert, asserta, assertz, retract, retractall, abolish, erase, consult, halt], [0, 1, 2]).
effects([nb_setval, nb_getval, nb_current, b_setval, b_getval, gensym, statistics], [2]).
effects([flag, recorda, recordz, nb_setarg], [2, 3]).
effects([write, writeln, writeq, print, put_char, format, read, get_char, shell, sleep], [1, 2]).
effects([print_message, open, process_create, thread_create], [2, 3, 4]).
effects([nl, random_float, cputime, realtime], [0]).
effects([random, random_between, random_member, random_permutation, maybe, get_time], [1, 2, 3]).
effects([play, load, board, goto, show, save, rules], [1]).
effects([undo], [0]).
