:- module(miai_patterns,
          [ pattern/2,                  % ?Name, ?Points
            diagram/3                   % +Rows, ?Colour, ?Points
          ]).

/** <module> Named shapes, and those that the library has learnt
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(judged/nearness)).
:- use_module(connection).

:- discontiguous pattern/2.
:- dynamic users_module/1.

%!  pattern(?Name, ?Points) is nondet.
%
%   The pattern called Name stands on Points. Patterns come from kb/patterns.pl,
%   from the clauses of pattern/2 in your own rules, which add to these, and from
%   the library. There Name is learnt(Id, Claim, ToPlay), Claim is captured/1,
%   safe/1, connected/2 or cut/2, and Points are all those of the pattern.
%
%       ?- pattern(tiger_mouth, Points).

pattern(Name, Points) :-
    maybe_points(Points),
    nonvar(Name),
    \+ pattern_name(Name),
    findall(Known, (pattern_name(Known), atom(Known)), Names),
    format(atom(Typed), "~q", [Name]),
    goban:python(unknown_pattern(Typed, Names), _).

:- include(miai_kb(patterns)).

pattern(Name, Points) :-
    users_module(Module),
    current_predicate(Module:own_pattern/2),
    Module:own_pattern(Name, Points).
pattern(learnt(Id, Claim, ToPlay), Points) :-
    chain(X, Owner),
    (   Y = X
    ;   near(X, Y),
        X @< Y
    ),
    some_colour(ToPlay),
    goban:python(learnt(problem(fight(X, Y, Owner), ToPlay, full, [])), Matches),
    member([Id, Winner, Found], Matches),
    claim(X, Y, Owner, Winner, Claim),
    same_points(Points, Found).

pattern_name(Name) :-
    clause(pattern(Ours, _), _),
    nonvar(Ours),
    Name = Ours.
pattern_name(Name) :-
    users_module(Module),
    current_predicate(Module:own_pattern/2),
    clause(Module:own_pattern(Name, _), _).

claim(X, X, Owner, Owner, Claim) :- !, Claim = safe(X).
claim(X, X, _, _, Claim) :- !, Claim = captured(X).
claim(X, Y, Owner, Owner, Claim) :- !, Claim = connected(X, Y).
claim(X, Y, _, _, cut(X, Y)).

%!  diagram(+Rows, ?Colour, ?Points) is nondet.
%
%   The graph that Rows draw is on the board, with X for Colour's stones and O for
%   the opponent's. A dot is an empty point, `?` is anything, and `|`, `-` and `+`
%   are off the board. Points are the marked ones, in reading order: a small letter
%   marks an empty point, B one of Colour's stones, and W one of the opponent's.
%
%       ?- diagram(["B a", "O B"], Colour, [X, Cut, Y]).

diagram(Rows, Colour, Points) :-
    must_be(list(text), Rows),
    maybe_points(Points),
    some_colour(Colour),
    goban:position_key(_),              % it looks at the whole board
    maplist(text_to_string, Rows, Strings),
    goban:python(diagram(Colour, Strings), Matches),
    member(Points, Matches).
