:- module(miai_goals,
          [ prepare/3                   % +Typed, +Reported, -Goal
          ]).

/** <module> From a goal as it was typed to its answers
*/

:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(miai_rules(internal/evidence)).
:- use_module(miai_bridge(prolog/budget)).
:- use_module(overrides, []).
:- use_module(tabling, []).

:- set_prolog_flag(generate_debug_info, false).  % the tracer shows the user's goal alone

%   admit(+Goal): a hook that may refuse a goal, by raising an error.

:- multifile admit/1.
:- dynamic admit/1.

%   answer(+Module, +Text, +Given, +Budget, -Reply): Given pairs the names of
%   variables with their values.

answer(Module, Text, Given, Budget, Reply) :-
    understand(Module, Text, Given, Goal, Asked),
    solve(Module, Goal, Asked, Budget, Reply).

understand(Module, Text, Given, Goal, Asked) :-
    read_goal(Module, Text, Typed, Variables),
    maplist(bind(Variables), Given),
    include(is_asked, Variables, Asked),
    forall(clause(admit(_), _), admit(Module:Typed)),
    prepare(Typed, Asked, Prepared),
    once_is_enough(Prepared, Asked, Goal).

%   skim(+Module, +Text, +Budget, +Moves, -Count): the goal has no answer after any
%   of the first Count of Moves. This saves a crossing for each such position.

skim(Module, Text, Budget, Moves, Count) :-
    understand(Module, Text, [], Goal, _),
    skim_moves(Moves, 0, Module:Goal, Budget, Count).

skim_moves([Colour-Point|Moves], Done, Goal, Budget, Count) :-
    goban:make_move(Colour, Point),
    goban:settle,
    forget_evidence,
    catch(\+ within_budget(Budget, Goal), Ball, (spent(Ball, _) -> fail ; throw(Ball))),
    !,
    Next is Done + 1,
    skim_moves(Moves, Next, Goal, Budget, Count).
skim_moves(_, Count, _, _, Count).

%   check(+Module, +Text, -Done): the goal parses, and starts with what is defined.

check(Module, Text, done) :-
    read_goal(Module, Text, Goal, _),
    forall(subgoal(Goal, Called),
           (   predicate_property(Module:Called, defined)
           ->  true
           ;   functor(Called, Name, Arity),
               existence_error(procedure, Module:Name/Arity)
           )).

subgoal(Goal, Called) :-
    callable(Goal),
    Goal \= _:_,
    (   Goal =.. [Control|Parts],
        memberchk(Control, [',', ;, ->, \+, once, best])
    ->  member(Part, Parts),
        subgoal(Part, Called)
    ;   Called = Goal
    ).

solve(Module, Goal, Asked, Budget, Reply) :-
    forget_evidence,
    State = state('', 0),
    findall(Answer-Cited, solution(Budget, Module:Goal, Asked, State, Answer, Cited), Pairs),
    pairs_keys_values(Pairs, AllAnswers, AllCited),
    list_to_set(AllAnswers, Answers),
    exclude(==(none), AllCited, Citations),
    arg(1, State, Stopped),
    Reply = json([answers=Answers, cited=Citations, stopped=Stopped]).

%   The answers that were found before the budget ran out are kept.

solution(Budget, Goal, Asked, State, json(Answer), Cited) :-
    catch(( within_budget(Budget, Goal),
            maplist(binding_json, Asked, Answer),
            count_size(Answer, State),
            citation(Cited)
          ),
          Ball,
          (   spent(Ball, Why)
          ->  nb_setarg(1, State, Why),
              fail
          ;   throw(Ball)
          )).

count_size(Answer, State) :-
    term_size(Answer, Size),
    arg(2, State, Before),
    Total is Before + Size,
    nb_setarg(2, State, Total),
    (   Total < 5_000_000
    ->  true
    ;   stop('it has too many answers')
    ).

read_goal(Module, Text, Goal, Variables) :-
    string_concat(Text, "\n.", Closed),
    setup_call_cleanup(
        open_string(Closed, Stream),
        (   catch(read_term(Stream, Goal, [variable_names(Variables), module(Module)]),
                  error(syntax_error(What), stream(_, _, _, Offset)),
                  refuse(Text, Offset, What)),
            (   at_end_of_stream(Stream)
            ->  true
            ;   character_count(Stream, End),
                refuse(Text, End, 'text after the full stop')
            )
        ),
        close(Stream)).

refuse(Text, Offset, What) :-
    format(string(Said), "~w", [What]),
    goban:python(syntax_error(Text, Offset, Said), _).

bind(Variables, Name-Value) :-
    (   memberchk(Name=Value, Variables)
    ->  true
    ;   format(string(Text), "the goal has no variable ~w", [Name]),
        throw(error(miai(Text), _))
    ).

is_asked(Name=Value) :-
    var(Value),
    \+ sub_atom(Name, 0, _, _, '_').

once_is_enough(Goal, [], once(Goal)) :- !.
once_is_enough(Goal, _, Goal).

%!  prepare(+Typed, +Reported, -Goal) is det.
%
%   Points in capitals become points, no catch/3 can swallow a stop, and a move that
%   nobody will see is looked for only once. Reported pairs names with variables.

prepare(Typed, Reported, Goal) :-
    rewrite(Typed, Rewritten),
    term_singletons(Rewritten-Reported, Unseen),
    one_move(Rewritten, Unseen, Goal).

rewrite(Atom, Point) :-
    atom(Atom),
    \+ goban:is_point(Atom),
    downcase_atom(Atom, Point),
    goban:is_point(Point),
    !.
rewrite(Term, Rewritten) :-
    compound(Term),
    \+ is_dict(Term),
    !,
    compound_name_arguments(Term, Name, Arguments),
    maplist(rewrite, Arguments, New),
    compound_name_arguments(Same, Name, New),
    (   guarded(Same, Guarded)
    ->  Rewritten = Guarded
    ;   Rewritten = Same
    ).
rewrite(Term, Term).

%   one_move(+Goal, +Unseen, -Quicker): both have the same set of answers. So this
%   stops at whatever could count a goal's solutions, or has effects after it.

one_move(Goal, _, Goal) :-
    var(Goal),
    !.
one_move((A, B), Unseen, (QuickA, QuickB)) :-
    !,
    (   has_no_effects(B)
    ->  one_move(A, Unseen, QuickA)
    ;   QuickA = A
    ),
    one_move(B, Unseen, QuickB).
one_move((If -> Then), Unseen, (QuickIf -> QuickThen)) :-
    !,
    one_move(If, Unseen, QuickIf),
    one_move(Then, Unseen, QuickThen).
one_move((A ; B), Unseen, (QuickA ; QuickB)) :-
    !,
    one_move(A, Unseen, QuickA),
    one_move(B, Unseen, QuickB).
one_move(Goal, Unseen, Quicker) :-
    encloses(Goal, Inner, Quicker, QuickInner),
    !,
    one_move(Inner, Unseen, QuickInner).
one_move(Goal, Unseen, (miai_reading:any_will_do(Move), Goal)) :-
    asks_for(Goal, Move),
    member(Variable, Unseen),
    Variable == Move,
    \+ miai_overrides:is_overridden(Goal),
    !.
one_move(Goal, _, Goal).

encloses(\+ Goal, Goal, \+ Other, Other).
encloses(once(Goal), Goal, once(Other), Other).
encloses(after(Moves, Goal), Goal, after(Moves, Other), Other).
encloses(avoiding(Points, Goal), Goal, avoiding(Points, Other), Other).
encloses(at_a_glance(Goal), Goal, at_a_glance(Other), Other).
encloses(certainty(Goal, Certainty), Goal, certainty(Other, Certainty), Other).
encloses(lens(Goal, Points), Goal, lens(Other, Points), Other).
encloses(main_line(Goal, Moves), Goal, main_line(Other, Moves), Other).
encloses(with_ko(Goal), Goal, with_ko(Other), Other).

has_no_effects(Goal) :-
    callable(Goal),
    (   ( Goal = (A, B) ; Goal = (A ; B) ; Goal = (A -> B) )
    ->  has_no_effects(A),
        has_no_effects(B)
    ;   ( encloses(Goal, Inner, _, _) ; Goal = best(Inner) )
    ->  has_no_effects(Inner)
    ;   functor(Goal, Name, Arity),
        (   memberchk(Name, [true, fail, false, =, \=, ==, \==, @<, @>, <, >, =<, >=, is])
        ;   module_property(miai, exports(Ours)),
            memberchk(Name/Arity, Ours)
        )
    ->  true
    ).

asks_for(forces(_, _, Move), Move).
asks_for(achieves(_, Move), Move).
asks_for(at_stake(_, Reading), Move) :- nonvar(Reading), asks_for(Reading, Move).
asks_for(within(_, Reading), Move) :- nonvar(Reading), asks_for(Reading, Move).
asks_for(unless(_, Reading), Move) :- nonvar(Reading), asks_for(Reading, Move).
asks_for(capturable(_, Move), Move).
asks_for(escapes(_, Move), Move).
asks_for(kills(_, Move), Move).
asks_for(lives(_, Move), Move).
asks_for(wins_race(_, _, Move), Move).
asks_for(survives_race(_, _, Move), Move).
asks_for(cut(_, _, Move), Move).
asks_for(connects(_, _, Move), Move).

guarded(catch(Goal, Ball, Recovery), catch(Goal, Ball, (miai_goals:let_stop(Ball), Recovery))) :-
    \+ subsumes_term((miai_goals:let_stop(_), _), Recovery).

let_stop(Ball) :-
    (   ( spent(Ball, _) ; Ball = stop(_) ; Ball == inference_limit_exceeded )
    ->  throw(Ball)
    ;   true
    ).

%   Atoms become strings and lists arrays. Other terms are written out.

binding_json(Name=Value, Name=JSON) :-
    (   acyclic_term(Value)
    ->  json(Value, 0, JSON)
    ;   written(Value, JSON)
    ).

json(Value, _, '_') :- var(Value), !.
json(Value, _, Value) :- atom(Value), !.
json(Value, Depth, JSON) :-
    is_list(Value),
    Depth < 100,
    !,
    Deeper is Depth + 1,
    json_list(Value, Deeper, JSON).
json(Value, _, Value) :- string(Value), !.
json(Value, _, Value) :- integer(Value), msb(abs(Value) + 1) < 10_000, !.
json(Value, _, Value) :- float(Value), abs(Value) < inf, !.
json(Value, _, JSON) :- rational(Value, N, D), D > 1, !, format(string(JSON), "~d/~d", [N, D]).
json(Value, _, JSON) :- written(Value, JSON).

json_list([], _, []).
json_list([Value|Values], Depth, [JSON|Rest]) :-
    json(Value, Depth, JSON),
    json_list(Values, Depth, Rest).

written(Value, Text) :-
    copy_term_nat(Value, Copy),
    term_variables(Copy, Free),
    maplist(=('$VAR'('_')), Free),
    format(string(Text), "~W", [Copy, [quoted(true), numbervars(true), cycles(true), spacing(next_argument)]]).

%   output_to(+Stream, -Done): where goals' own output goes.

output_to(Stream, done) :-
    set_output(Stream),
    set_stream(Stream, alias(user_output)).
