% Concepts of your own. Try them at the prompt:
%
%     miai shell examples/game.sgf --rules examples/questions.pl
%     ?- show(urgent(Chain, Move)).
%     ?- goto(60), why(cutting_stone(Chain)).

%   A chain that keeps two of the opponent's apart.
cutting_stone(Chain) :-
    chain(Chain, _),
    once(( touches(Chain, X), touches(Chain, Y), X @< Y, \+ linked(X, Y) )).

%   A cutting stone whose fate depends on who moves first, and the move that takes it.
urgent(Chain, Move) :-
    liberties(Chain, Count),
    Count =< 2,
    cutting_stone(Chain),
    \+ captured(Chain),
    best(capturable(Chain, Move)).
