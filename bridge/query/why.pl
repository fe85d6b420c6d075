:- module(miai_why,
          [ explain/1,                  % :Goal
            explanation/2               % :Goal, -Text
          ]).

/** <module> Which rules made an answer true

A meta-interpreter that records a tree of Goal-Reasons. It looks inside the
rules of Go and the user's own, and takes the board and its chains as given. It shows
only the predicates that users know, and tells each reading in a player's words.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(miai_rules(internal/claims), [by_lemma/2]).
:- use_module(miai_rules(internal/evidence)).
:- use_module(miai_rules(internal/effects), [is_ours/1]).
:- use_module(miai_rules(judged/explanations), [account_of_win/2]).
:- use_module(tabling).

:- meta_predicate explain(0), explanation(0, -).

explanation(Goal, Text) :-
    with_output_to(string(Text), explain(Goal)).

explain(Module:Goal) :-
    prolog_current_choice(Start),
    phrase(solve(Goal, Module, Start), Reasons),
    (   Reasons == []
    ->  format("~Nthis needs no rule~n")
    ;   maplist(print_reason(0), Reasons)
    ).

%   solve(+Goal, +Module, +Choice)//: Choice is what a cut in Goal cuts back to.

solve(Goal, _, _) --> { var(Goal) }, !, { instantiation_error(Goal) }.
solve(Module:Goal, _, Cut) --> !, solve(Goal, Module, Cut).
solve(true, _, _) --> !.
solve(!, _, Cut) --> !, { prolog_cut_to(Cut) }.
solve((A, B), Module, Cut) --> !, solve(A, Module, Cut), solve(B, Module, Cut).
solve((If -> Then ; Else), Module, Cut) --> !,
    (   opaque(If, Module)
    ->  solve(Then, Module, Cut)
    ;   solve(Else, Module, Cut)
    ).
solve((If *-> Then ; Else), Module, Cut) --> !,
    (   opaque(If, Module)
    *-> solve(Then, Module, Cut)
    ;   solve(Else, Module, Cut)
    ).
solve((A ; B), Module, Cut) --> !, ( solve(A, Module, Cut) ; solve(B, Module, Cut) ).
solve((If -> Then), Module, Cut) --> !, solve((If -> Then ; fail), Module, Cut).
solve(once(Goal), Module, _) --> !, ( opaque(Goal, Module) -> [] ).
solve(best(Goal), Module, _) --> !,
    { miai_asking:last_argument(Goal, Move), miai_reading:any_will_do(Move) },
    opaque(Goal, Module).
solve(planned(Subjects, Readings), Module, _) --> { is_ours(Module) }, !, opaque((Subjects, Readings), Module).
solve(call(Goal), Module, _) --> !, opaque(Goal, Module).
solve(\+ Goal, Module, _) --> !, { \+ Module:Goal }, ( { is_concept(Module:Goal) } -> [(\+ Goal)-[]] ; [] ).
solve(Goal, Module, _) -->
    { wraps(Goal, Inner, Shown, Traced, Recorder), ! },
    { Recorder = miai_why:phrase(opaque(Inner, Module), Reasons),
      call(Module:Traced)
    },
    (   { Shown == none }
    ->  Reasons
    ;   [Shown-Reasons]
    ).
solve(Goal, Module, _) -->
    { origin(Module:Goal, Home) },
    !,
    { ( is_judgement(Home:Goal) -> estimated ; true ),
      prolog_current_choice(Cut),
      clause(Home:Goal, Body),
      phrase(solve(Body, Home, Cut), Reasons)
    },
    { list_to_set(Reasons, Distinct) },
    (   { is_concept(Module:Goal) }
    ->  [Goal-Distinct]
    ;   Distinct
    ).
solve(Goal, Module, _) -->
    { predicate_property(Module:Goal, implementation_module(miai_forcing)),
      \+ memberchk(Goal, [taken(_, _), together(_, _)]),
      \+ \+ by_lemma(Module:Goal, _),
      !,
      by_lemma(Module:Goal, Win),
      call(miai_reading:Win),
      account_of_win(Win, Sentences),
      findall(Sentence-[], member(Sentence, Sentences), Told)
    },
    [Goal-Told].
solve(Goal, Module, _) -->
    { call(Module:Goal) },
    (   { is_concept(Module:Goal) }
    ->  [Goal-[]]
    ;   []
    ).

opaque(Goal, Module) -->
    { prolog_current_choice(Cut) },
    solve(Goal, Module, Cut).

%   wraps(+Goal, -Inner, -Shown, -Traced, ?Recorder): Goal runs Inner in some
%   setting, and Traced runs Recorder in the same.

wraps(after(Moves, Goal), Goal, after(Moves), after(Moves, Recorder), Recorder).
wraps(avoiding(Points, Goal), Goal, avoiding(Points), avoiding(Points, Recorder), Recorder).
wraps(at_a_glance(Goal), Goal, none, at_a_glance(Recorder), Recorder).
wraps(with_ko(Goal), Goal, with_ko, with_ko(Recorder), Recorder).
wraps(with_effort(Effort, Goal), Goal, none, with_effort(Effort, Recorder), Recorder).
wraps(distinct(Key, Goal), Goal, none, distinct(Key, Recorder), Recorder).

%   origin(:Goal, -Home): Goal is defined by a rule that is worth looking into.

origin(Module:Goal, Home) :-
    predicate_property(Module:Goal, implementation_module(Ours)),
    (   miai_overrides:wrapped(Ours:Goal, _, Theirs)
    ->  Home = Theirs
    ;   Home = Ours
    ),
    predicate_property(Home:Goal, number_of_rules(Rules)),
    Rules > 0,
    \+ given(Home),
    \+ is_tabled(Home:Goal),
    module_property(Home, class(user)).

given(Module) :-
    memberchk(Module, [ goban, miai_board, miai_chains, miai_arguments, miai_evidence,
                        miai_asking, miai_regions, miai_reading, miai_overrides, miai_goals,
                        miai_forcing, miai_claims, miai_proofs, miai_shell ]).

is_concept(Module:Goal) :-
    callable(Goal),
    \+ memberchk(Goal, [opponent(_, _), estimated]),
    predicate_property(Module:Goal, implementation_module(Home)),
    module_property(Home, class(user)),
    (   is_ours(Home)
    ->  functor(Goal, Name, Arity),
        module_property(miai, exports(Public)),
        memberchk(Name/Arity, Public)
    ;   true
    ).

print_reason(Depth, Sentence-_) :-
    string(Sentence),
    !,
    Indent is 2 * Depth,
    format("~N~*c~s~n", [Indent, 0' , Sentence]).
print_reason(Depth, Goal-Reasons) :-
    Indent is 2 * Depth,
    \+ \+ ( copy_term_nat(Goal, Copy),
            numbervars(Copy, 0, _, [singletons(true)]),
            format("~N~*c~W~n", [Indent, 0' , Copy, [numbervars(true), max_depth(14), spacing(next_argument)]])
          ),
    Deeper is Depth + 1,
    maplist(print_reason(Deeper), Reasons).
