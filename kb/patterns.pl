% Shapes that have names, as clauses of pattern/2. None of them knows about grids.
% A pattern may use any predicate, and any other pattern.

% Two chains whose shared liberties are next to each other.
pattern(bamboo_joint, [X, Y, A, B]) :-
    pattern(miai, [X, Y, A, B]),
    adjacent(A, B).

% Two stones that both touch two empty points, which are not next to each other.
pattern(diagonal, [X, Y, A, B]) :-
    stone(X, Colour),
    adjacent(X, A), empty(A),
    adjacent(A, Y), X @< Y, stone(Y, Colour), \+ same_chain(X, Y),
    adjacent(X, B), A @< B, empty(B), adjacent(B, Y), \+ adjacent(A, B).

% Two chains, and two points that would each join them.
pattern(miai, [X, Y, A, B]) :-
    miai_connected(X, Y),
    X @< Y,
    liberty(X, A), liberty(Y, A),
    liberty(X, B), A @< B, liberty(Y, B).

% A run of chains, from either end, in which each is joined by miai to the next.
pattern(miai_run, Chains) :-
    chain(First, _),
    miai_run([First], Chains).

% An empty point where the opponent's stone would at once be in atari.
pattern(tiger_mouth, [Point]) :-
    opponent(Colour, Opponent),
    empty(Point),
    \+ ( adjacent(Point, Next), stone(Next, Opponent) ),
    once(( adjacent(Point, Next), stone(Next, Colour) )),
    after([Opponent-Point], atari(Point)).

% A move that puts two chains in atari at once.
pattern(double_atari, [Move, X, Y]) :-
    liberties(X, 2), stone(X, Colour),
    liberty(X, Move),
    liberty(Y, Move), X @< Y, stone(Y, Colour), liberties(Y, 2),
    opponent(Colour, Opponent),
    legal(Opponent, Move).

miai_run([Last|Earlier], Chains) :-
    miai_connected(Last, Next),
    \+ ( member(Chain, Earlier), ( Chain == Next ; miai_connected(Chain, Next) ) ),
    (   reverse([Next, Last|Earlier], Chains)
    ;   miai_run([Next, Last|Earlier], Chains)
    ).
