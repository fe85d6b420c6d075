:- module(miai_formulas,
          [ formula/2,                  % :Goal, -Test
            has_cut/1,                  % +Goal
            named_points/2              % +Goal, -Points
          ]).

/** <module> From a goal to the tree of tests that the kernel evaluates

  | all(Tests), any(Tests), not([Test]) |                                           |
  | content(Point, Colour)              | Colour may be `empty`                     |
  | joined(Point, Other)                | They have stones of one chain             |
  | liberties(Point, Count)             | Its chain has at least so many            |
  | turn(Colour)                        |                                           |
  | called(Number)                      | holds(Number) succeeds                    |

A whole formula may also be unless(Lost, Test).

What depends on the graph alone, such as adjacent/2, is solved here, and each of its
answers becomes a branch. Clauses that are neither recursive nor cut are unfolded.
Whatever is left is called back, with all that shares its variables.
*/

:- use_module(prelude).
:- use_module(library(occurs)).
:- use_module(effects).

:- meta_predicate formula(0, -), is_builtin(:).

:- dynamic compiled/4, filed/2, holds/1.

formula(Qualified, Test) :-
    strip_module(Qualified, Module, Typed),
    must_be(callable, Typed),
    copy_term(Typed, Goal, Constraints),
    variant_sha1(Module:Goal-Constraints, Hash),
    (   compiled(Hash, Dynamic, Versions, Known),
        maplist(version, Dynamic, Versions)
    ->  Test = Known
    ;   without_effects(Module:Goal, Dynamic),
        maplist(version, Dynamic, Versions),
        tree(Module:Goal, Constraints, Tree),
        simplified(Versions, Tree, Test),
        asserta(compiled(Hash, Dynamic, Versions, Test))
    ).

%   What is known of a goal is out of date once the query has changed its clauses.

version(Head, Generation) :-
    predicate_property(Head, last_modified_generation(Generation)).

tree(Goal, [], Tree) :-
    \+ has_cut(Goal),
    \+ board_is_overridden,
    call_with_inference_limit(only(conjunction([Goal], []), Tree), 100_000, Ended),
    Ended \== inference_limit_exceeded,
    !.
tree(Module:Goal, Constraints, call([Module:maplist(call, Goals)])) :-
    append(Constraints, [Goal], Goals).

only(Closure, Result) :-
    findall(Found, once(call(Closure, Found)), [Result]).

%   conjunction(+Goals, +Unfolding, -Test): Unfolding are the predicates that we are inside.

conjunction([], _, all([])).
conjunction([Qualified|Rest], Inside, Test) :-
    strip_module(Qualified, Module, Goal),
    (   callable(Goal),
        step(Goal, Module, Rest, Inside, Found)
    ->  Test = Found
    ;   are_apart(Goal, Rest)
    ->  Test = all([call([Module:Goal]), Later]),
        conjunction(Rest, Inside, Later)
    ;   Test = call([Module:Goal|Rest])
    ).

step(true, _, Rest, Inside, Test) :-
    !,
    conjunction(Rest, Inside, Test).
step((A, B), M, Rest, Inside, Test) :-
    !,
    conjunction([M:A, M:B|Rest], Inside, Test).
step(\+ A, M, Rest, Inside, all([not([Denied]), Later])) :-
    !,
    only(conjunction([M:A], Inside), Denied),
    conjunction(Rest, Inside, Later).
step((If -> Then ; Else), M, Rest, Inside, Test) :-
    !,
    are_apart(If, Then-Rest),
    step(((If, Then) ; (\+ If, Else)), M, Rest, Inside, Test).
step((A ; B), M, Rest, Inside, Test) :-
    !,
    A \= (_ *-> _),
    alternatives(member(Goal, [A, B]), (A ; B), M:Goal, Rest, Inside, Test).
step(forall(Each, Goal), M, Rest, Inside, Test) :-
    !,
    step(\+ (Each, \+ Goal), M, Rest, Inside, Test).
step(Goal, M, Rest, Inside, Test) :-
    is_builtin(M:Goal),
    primitive(Goal, M, Rest, Inside, Test),
    !.
step(Goal, M, Rest, Inside, Test) :-
    functor(Goal, Name, Arity),
    \+ memberchk(Name/Arity, Inside),
    may_unfold(M:Goal, Home),
    alternatives(clause(Home:Goal, Body), Goal, Home:Body, Rest, [Name/Arity|Inside], Test).

%   alternatives(:Each, +Whole, ?Goal, +Rest, +Inside, -Test): Each gives the ways to
%   solve Whole. Rest is repeated for each only if it depends on which.

alternatives(Each, Whole, Goal, Rest, Inside, Test) :-
    (   are_apart(Whole, Rest)
    ->  findall(Way, (Each, once(conjunction([Goal], Inside, Way))), Ways),
        conjunction(Rest, Inside, Later),
        Test = all([any(Ways), Later])
    ;   findall(Way, (Each, once(conjunction([Goal|Rest], Inside, Way))), Ways),
        Test = any(Ways)
    ).

are_apart(Term, Other) :-
    term_variables(Term, Variables),
    \+ ( member(Variable, Variables), sub_var(Variable, Other) ).

primitive(Goal, M, Rest, Inside, Test) :-
    is_static(Goal),
    !,
    catch(findall(Goal, M:Goal, Answers), error(_, _), fail),   % an earlier test may guard it
    alternatives(member(Goal, Answers), Goal, true, Rest, Inside, Test).
primitive(stone(Point, Colour), M, Rest, Inside, Test) :-
    atom(Point),
    var(Colour),
    !,
    conjunction([miai_board:colour(Colour), M:stone(Point, Colour)|Rest], Inside, Test).
primitive(liberties(Point, Count), _, [Qualified|Rest], Inside, all([Test, Later])) :-
    var(Count),
    !,
    strip_module(Qualified, _, Comparison),
    Comparison =.. [Operator, Same, Bound],
    Same == Count,
    integer(Bound),
    are_apart(Count, Rest),
    liberty_test(Operator, Point, Bound, Test),
    conjunction(Rest, Inside, Later).
primitive(Goal, _, Rest, Inside, all([Test, Later])) :-
    ground(Goal),
    test(Goal, Test),
    conjunction(Rest, Inside, Later).

%   is_static(+Goal): its answers are the same in any position.

is_static(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity,
              [ fail/0, false/0, (=)/2, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@>)/2, (is)/2,
                (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2, (=\=)/2, between/3, member/2, memberchk/2,
                select/3, point/1, adjacent/2, colour/1, opponent/2
              ]).

test(stone(Point, Colour), content(Point, Colour)) :-
    maybe_point(Point),
    maybe_colour(Colour).
test(chain(Point, Colour), Test) :-
    test(stone(Point, Colour), Test).
test(empty(Point), content(Point, empty)) :-
    maybe_point(Point).
test(to_play(Colour), turn(Colour)) :-
    maybe_colour(Colour).
test(same_chain(Point, Other), joined(Point, Other)) :-
    maybe_points([Point, Other]).
test(chain_stone(Point, Other), Test) :-
    test(same_chain(Point, Other), Test).
test(liberty(Chain, Point), all([content(Point, empty), any(Contacts)])) :-
    maybe_point(Chain),
    findall(joined(Chain, Next), adjacent(Point, Next), Contacts).
test(liberties(Point, Count), Test) :-
    integer(Count),
    liberty_test(=:=, Point, Count, Test).
test(atari(Point), Test) :-
    test(liberties(Point, 1), Test).

liberty_test(Operator, Point, Count, Test) :-
    maybe_point(Point),
    between(1, 1000, Count),
    More is Count + 1,
    memberchk(Operator-Test,
              [ (>=)-liberties(Point, Count),
                (>)-liberties(Point, More),
                (<)-all([liberties(Point, 1), not([liberties(Point, Count)])]),
                (=<)-all([liberties(Point, 1), not([liberties(Point, More)])]),
                (=:=)-all([liberties(Point, Count), not([liberties(Point, More)])])
              ]).

is_builtin(Goal) :-
    predicate_property(Goal, implementation_module(Home)),
    memberchk(Home, [system, lists, miai_board, miai_chains]).

%   The tests above stand for rules that call each other, so an override spoils them all.

board_is_overridden :-
    member(Home, [miai_board, miai_chains]),
    module_property(Home, exports(Exports)),
    member(Name/Arity, Exports),
    functor(Head, Name, Arity),
    predicate_property(Home:Head, wrapped(_)).

may_unfold(Module:Goal, Home) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    module_property(Home, class(user)),
    (   is_ours(Home)
    ->  unfolds(Home:Goal)
    ;   true
    ),
    predicate_property(Home:Goal, number_of_clauses(_)),
    \+ ( member(Property, [wrapped(_), tabled, transparent, ssu]),
         predicate_property(Home:Goal, Property)
       ),
    \+ ( clause(Home:Goal, Body), has_cut(Body) ).

%   unfolds(?Goal): of our own rules, only those that are made of the tests above.

:- multifile unfolds/1.

has_cut(Body) :-
    sub_term(Cut, Body),
    Cut == !,
    !.

%   simplified(+Versions, +Tree, -Test): with no needless level, and what is called back filed and last.

simplified(Versions, call(Goals), called(Number)) :-
    !,
    file(Goals, Versions, Number).
simplified(Versions, not([Tree]), Test) :-
    !,
    simplified(Versions, Tree, Denied),
    (   memberchk(Denied-Test, [not([Test])-Test, all([])-any([]), any([])-all([])])
    ->  true
    ;   Test = not([Denied])
    ).
simplified(Versions, Tree, Test) :-
    Tree =.. [Kind, Trees],
    select(Kind, [all, any], [Other]),
    !,
    maplist(simplified(Versions), Trees, Tests),
    findall(Part, (member(Each, Tests), (Each =.. [Kind, Inner] -> member(Part, Inner) ; Part = Each)), All),
    list_to_set(All, Distinct),
    partition(is_called, Distinct, Slow, Quick),
    append(Quick, Slow, Parts),
    Decisive =.. [Other, []],
    (   memberchk(Decisive, Parts)
    ->  Test = Decisive
    ;   Parts = [Test]
    ->  true
    ;   Test =.. [Kind, Parts]
    ).
simplified(_, Test, Test).

is_called(Test) :-
    sub_term(called(_), Test),
    !.

%   file(+Goals, +Versions, -Number): holds(Number) is then a query of its own for them.

file(Goals, Versions, Number) :-
    variant_sha1(Goals-Versions, Hash),
    (   filed(Hash, Number)
    ->  true
    ;   flag(miai_filed, Number, Number + 1),
        assertz(filed(Hash, Number)),
        reverse(Goals, [Last|Earlier]),
        foldl(conjoined, Earlier, Last, Body),
        assertz((holds(Number) :- \+ \+ afresh(Body)))
    ).

conjoined(Goal, Later, (Goal, Later)).

miai_evidence:forgotten :-
    retractall(compiled(_, _, _, _)),
    retractall(filed(_, _)),
    retractall(holds(_)).

%   named_points(+Goal, -Points): in the order that it names them.

named_points(Goal, Points) :-
    findall(Point, (sub_term(Point, Goal), atom(Point), goban:is_point(Point)), All),
    list_to_set(All, Points).
