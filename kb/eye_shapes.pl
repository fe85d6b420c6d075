% Made by `miai learn shapes`. Don't edit it.
%
% shape(Size, Lines, Points, Worst, Best, Vital): an empty eye space with one chain round it gives
% Worst eyes if the opponent moves first, and Best if its owner does, by playing on a Vital point.
% A point is `walled` if it touches that chain, `inner` if it doesn't, and `open` if it also
% touches a safe stone of the opponent's. A seki counts as two eyes.

:- style_check(-singleton).

shape(1, [], [A-walled], 1, 1, []).
shape(1, [], [A-open], 0, 0, []).
shape(2, [A-B], [A-walled, B-walled], 1, 1, []).
shape(2, [A-B], [A-open, B-walled], 0, 1, [A]).
shape(3, [A-B, A-C], [A-walled, B-walled, C-walled], 1, 2, [A]).
shape(3, [A-B, A-C], [A-open, B-walled, C-walled], 0, 2, [A]).
shape(3, [A-B, A-C], [A-walled, B-open, C-walled], 1, 1, []).
shape(3, [A-B, A-C, B-C], [A-walled, B-walled, C-walled], 1, 1, []).
shape(3, [A-B, A-C, B-C], [A-open, B-walled, C-walled], 0, 1, [A]).
shape(4, [A-D, B-D, C-D], [A-walled, B-walled, C-walled, D-walled], 1, 2, [D]).
shape(4, [A-D, B-D, C-D], [A-open, B-walled, C-walled, D-walled], 1, 2, [D]).
shape(4, [A-D, B-D, C-D], [A-walled, B-walled, C-walled, D-open], 0, 2, [D]).
shape(4, [A-B, A-D, B-C], [A-walled, B-walled, C-walled, D-walled], 2, 2, []).
shape(4, [A-B, A-D, B-C], [A-open, B-walled, C-walled, D-walled], 1, 2, [A]).
shape(4, [A-B, A-D, B-C], [A-walled, B-walled, C-open, D-walled], 1, 1, []).
shape(4, [A-D, B-C, B-D, C-D], [A-walled, B-walled, C-walled, D-walled], 1, 2, [D]).
shape(4, [A-D, B-C, B-D, C-D], [A-open, B-walled, C-walled, D-walled], 1, 1, []).
shape(4, [A-D, B-C, B-D, C-D], [A-walled, B-open, C-walled, D-walled], 1, 1, []).
shape(4, [A-D, B-C, B-D, C-D], [A-walled, B-walled, C-walled, D-open], 0, 2, [D]).
shape(4, [A-B, A-D, B-C, C-D], [A-walled, B-walled, C-walled, D-walled], 1, 1, []).
shape(4, [A-B, A-D, B-C, C-D], [A-open, B-walled, C-walled, D-walled], 0, 1, [A, B, D]).
shape(4, [A-B, A-C, A-D, B-C, C-D], [A-walled, B-walled, C-walled, D-walled], 1, 1, []).
shape(4, [A-B, A-C, A-D, B-C, C-D], [A-open, B-walled, C-walled, D-walled], 0, 1, [A]).
shape(4, [A-B, A-C, A-D, B-C, C-D], [A-walled, B-open, C-walled, D-walled], 0, 1, [A, B, C]).
shape(4, [A-B, A-C, A-D, B-C, B-D, C-D], [A-walled, B-walled, C-walled, D-walled], 1, 1, []).
shape(4, [A-B, A-C, A-D, B-C, B-D, C-D], [A-open, B-walled, C-walled, D-walled], 0, 1, [A]).
shape(5, [A-E, B-E, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [E]).
shape(5, [A-E, B-E, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-inner], 1, 2, [E]).
shape(5, [A-E, B-D, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 2, 2, []).
shape(5, [A-B, A-E, B-C, C-D], [A-walled, B-walled, C-walled, D-walled, E-walled], 2, 2, []).
shape(5, [A-E, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [E]).
shape(5, [A-E, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-inner], 1, 2, [E]).
shape(5, [A-B, A-C, A-E, B-C, C-D], [A-walled, B-walled, C-walled, D-walled, E-walled], 2, 2, []).
shape(5, [A-E, B-C, B-D, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 2, 2, []).
shape(5, [A-B, B-D, B-E, C-D, C-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [B, D, E]).
shape(5, [A-B, A-E, B-C, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 2, 2, []).
shape(5, [A-B, B-C, B-D, B-E, C-D, C-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [B]).
shape(5, [A-B, B-C, B-D, B-E, C-D, C-E], [A-walled, B-inner, C-walled, D-walled, E-walled], 1, 2, [B]).
shape(5, [A-B, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [B, D, E]).
shape(5, [A-B, A-E, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [E]).
shape(5, [A-B, A-E, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-inner], 1, 2, [E]).
shape(5, [A-B, A-D, A-E, B-C, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [A, D]).
shape(5, [A-C, A-D, A-E, B-C, B-D, B-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 1, []).
shape(5, [A-E, B-C, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [E]).
shape(5, [A-E, B-C, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-inner], 1, 2, [E]).
shape(5, [A-D, A-E, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 1, []).
shape(5, [A-D, A-E, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-inner, E-inner], 1, 1, []).
shape(5, [A-B, A-E, B-C, B-D, B-E, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 2, [B]).
shape(5, [A-B, A-E, B-C, B-D, B-E, C-D, D-E], [A-walled, B-inner, C-walled, D-walled, E-walled], 1, 2, [B]).
shape(5, [A-C, A-D, A-E, B-C, B-D, B-E, C-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 1, []).
shape(5, [A-B, A-D, A-E, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 1, []).
shape(5, [A-B, A-D, A-E, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-inner, E-inner], 1, 1, []).
shape(5, [A-B, A-D, A-E, B-C, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 1, []).
shape(5, [A-B, A-D, A-E, B-C, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-inner], 1, 1, []).
shape(5, [A-B, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 1, []).
shape(5, [A-B, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-E], [A-walled, B-inner, C-walled, D-inner, E-inner], 1, 1, []).
shape(5, [A-B, A-C, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled], 1, 1, []).
shape(6, [A-F, B-F, C-F, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [F]).
shape(6, [A-F, B-F, C-F, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-inner], 1, 2, [F]).
shape(6, [A-B, B-C, B-E, B-F, C-D], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, B-C, B-E, B-F, C-D], [A-walled, B-inner, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, B-C, B-D, C-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, A-F, B-D, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-F, C-D, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-F, B-F, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [F]).
shape(6, [A-F, B-F, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-inner], 1, 2, [F]).
shape(6, [A-D, A-E, B-E, C-E, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-D, A-E, B-E, C-E, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-walled], 2, 2, []).
shape(6, [A-E, B-F, C-D, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, A-F, B-C, B-E, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, A-F, B-C, B-E, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-inner, F-walled], 2, 2, []).
shape(6, [A-C, A-D, A-E, A-F, B-C, B-D], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, C, D]).
shape(6, [A-C, A-D, A-E, A-F, B-C, B-D], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, C, D]).
shape(6, [A-C, B-C, B-D, B-E, C-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-C, A-D, A-E, B-C, B-D, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-C, B-D, C-E, C-F, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, A-F, B-C, B-D, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, A-F, B-D, B-E, C-D, C-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-E, B-C, B-F, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-F, B-C, C-D, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, B-D, B-E, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [E]).
shape(6, [A-E, B-D, B-E, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-walled], 1, 2, [E]).
shape(6, [A-B, B-C, B-E, B-F, C-D, C-E, C-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, B-C, B-E, B-F, C-D, C-E, C-F], [A-walled, B-inner, C-inner, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-C, A-D, A-E, B-C, B-D, C-D, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-C, A-D, A-E, B-C, B-D, C-D, D-F], [A-walled, B-walled, C-walled, D-inner, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, B-C, B-D, B-E, C-D, C-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B, C, E]).
shape(6, [A-E, B-C, B-D, B-E, C-D, C-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-walled], 1, 2, [B, C, E]).
shape(6, [A-B, B-E, B-F, C-D, C-E, C-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, A-E, A-F, C-D, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-C, A-D, A-E, A-F, C-D, E-F], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-E, B-C, B-E, B-F, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B, C, E]).
shape(6, [A-B, A-E, B-C, B-E, B-F, C-D, D-E], [A-walled, B-inner, C-walled, D-walled, E-walled, F-walled], 1, 2, [B, C, E]).
shape(6, [A-B, A-C, A-D, A-E, B-E, C-D, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, A-E, B-E, C-D, D-F], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, A-F, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, A-F, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-inner, F-walled], 2, 2, []).
shape(6, [A-C, B-C, B-E, C-D, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-C, B-C, B-E, C-D, C-F, D-E, E-F], [A-walled, B-walled, C-inner, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-B, A-D, A-E, B-C, B-F, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-E, A-F, B-C, B-D, B-E, C-D, C-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-E, B-C, B-F, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-C, B-C, B-D, B-E, C-F, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B, C, F]).
shape(6, [A-C, A-F, B-D, B-E, C-D, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [C, D, F]).
shape(6, [A-C, A-F, B-D, B-E, C-D, D-E, D-F], [A-walled, B-walled, C-walled, D-inner, E-walled, F-walled], 1, 2, [C, D, F]).
shape(6, [A-C, A-F, B-C, B-D, C-D, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-D, A-F, B-C, C-D, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-E, A-F, B-C, C-D, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, B-C, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, C-D], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, C-D], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, C-D, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, C-D, D-F], [A-inner, B-walled, C-walled, D-inner, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, B-C, B-D, B-E, C-D, C-E, C-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-B, A-C, B-C, B-D, B-E, C-D, C-E, C-F], [A-walled, B-inner, C-inner, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-B, A-E, B-C, B-D, B-E, B-F, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B]).
shape(6, [A-B, A-E, B-C, B-D, B-E, B-F, C-D, D-E], [A-walled, B-inner, C-walled, D-walled, E-walled, F-walled], 1, 2, [B]).
shape(6, [A-B, A-E, B-C, B-D, B-E, C-D, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B, D, E]).
shape(6, [A-B, A-E, B-C, B-D, B-E, C-D, D-E, E-F], [A-walled, B-inner, C-walled, D-walled, E-inner, F-walled], 1, 2, [B, D, E]).
shape(6, [A-B, A-C, A-E, B-C, B-D, B-F, C-D, C-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, B, C]).
shape(6, [A-B, A-C, A-E, B-C, B-D, B-F, C-D, C-F], [A-walled, B-inner, C-inner, D-walled, E-walled, F-walled], 1, 2, [A, B, C]).
shape(6, [A-B, A-E, A-F, B-C, B-D, B-E, C-D, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-E, A-F, B-C, B-D, B-E, C-D, D-E], [A-walled, B-inner, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, A-E, B-D, B-F, C-D, C-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, B, C]).
shape(6, [A-B, A-C, A-D, A-E, B-D, B-F, C-D, C-F], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, B, C]).
shape(6, [A-C, B-C, B-E, C-D, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-C, B-C, B-E, C-D, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-inner, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-B, A-C, A-D, A-F, B-C, B-D, C-D, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-D, A-F, B-C, B-D, C-D, E-F], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-C, A-E, B-D, B-F, C-D, C-F, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, B, C]).
shape(6, [A-E, A-F, B-D, B-E, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [E]).
shape(6, [A-E, A-F, B-D, B-E, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-walled], 1, 2, [E]).
shape(6, [A-B, A-C, A-E, A-F, B-C, C-D, C-F, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, C]).
shape(6, [A-B, A-C, A-E, A-F, B-C, C-D, C-F, D-E], [A-inner, B-walled, C-inner, D-walled, E-walled, F-walled], 1, 2, [A, C]).
shape(6, [A-E, A-F, B-E, B-F, C-E, C-F, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-E, A-F, B-E, B-F, C-E, C-F, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-inner], 1, 1, []).
shape(6, [A-B, A-F, B-C, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [C, F]).
shape(6, [A-B, A-F, B-C, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-inner, D-walled, E-walled, F-walled], 1, 2, [C, F]).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, B, E]).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-E, D-E, E-F], [A-walled, B-inner, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, B, E]).
shape(6, [A-B, A-D, A-E, A-F, B-C, C-D, C-F, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-D, A-E, A-F, B-C, C-D, C-F, D-E], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-E, A-F, B-C, B-D, B-E, C-D, C-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B, C, E]).
shape(6, [A-E, A-F, B-C, B-D, B-E, C-D, C-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-walled], 1, 2, [B, C, E]).
shape(6, [A-B, A-E, B-C, B-F, C-D, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-F, B-C, B-F, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-E, A-F, B-C, B-F, C-D, C-F, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 2, 2, []).
shape(6, [A-B, A-F, B-C, B-E, C-D, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, B-C, B-D, B-F, C-D, C-E, C-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-B, A-C, A-D, B-C, B-D, B-F, C-D, C-E, C-F], [A-walled, B-inner, C-inner, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, B-F, C-D, C-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, B, C]).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, B-F, C-D, C-F], [A-inner, B-inner, C-inner, D-walled, E-walled, F-walled], 1, 2, [A, B, C]).
shape(6, [A-B, A-D, A-E, B-C, B-E, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [E]).
shape(6, [A-B, A-D, A-E, B-C, B-E, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-walled], 1, 2, [E]).
shape(6, [A-C, B-C, B-D, B-E, C-D, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-C, B-C, B-D, B-E, C-D, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-inner, D-inner, E-walled, F-walled], 1, 2, [C]).
shape(6, [A-B, A-C, A-D, B-C, B-D, B-F, C-D, C-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B, C, F]).
shape(6, [A-B, A-C, A-D, B-C, B-D, B-F, C-D, C-F, E-F], [A-walled, B-inner, C-inner, D-walled, E-walled, F-walled], 1, 2, [B, C, F]).
shape(6, [A-E, A-F, B-E, B-F, C-E, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-E, A-F, B-E, B-F, C-E, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-inner], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, C-D, C-F, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, C-D, C-F, D-E], [A-inner, B-walled, C-inner, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-C, A-E, A-F, B-C, B-D, B-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, B, E]).
shape(6, [A-B, A-C, A-E, A-F, B-C, B-D, B-E, D-E, E-F], [A-inner, B-inner, C-walled, D-walled, E-inner, F-walled], 1, 2, [A, B, E]).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-E, B-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B]).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-E, B-F, D-E, E-F], [A-walled, B-inner, C-walled, D-walled, E-walled, F-walled], 1, 2, [B]).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, C-D, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, C-D, E-F], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-F, C-D, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [D]).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-F, C-D, D-E, D-F], [A-inner, B-walled, C-walled, D-inner, E-walled, F-walled], 1, 2, [D]).
shape(6, [A-C, A-D, A-E, A-F, B-C, B-D, C-D, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, D]).
shape(6, [A-C, A-D, A-E, A-F, B-C, B-D, C-D, D-E, E-F], [A-inner, B-walled, C-walled, D-inner, E-walled, F-walled], 1, 2, [A, D]).
shape(6, [A-C, A-D, A-F, B-C, B-D, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-C, A-D, A-F, B-C, B-D, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-inner, D-inner, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-E, A-F, B-C, B-F, C-D, C-F, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A, C]).
shape(6, [A-B, A-C, A-E, A-F, B-C, B-F, C-D, C-F, D-E], [A-inner, B-walled, C-inner, D-walled, E-walled, F-walled], 1, 2, [A, C]).
shape(6, [A-C, A-E, A-F, B-E, B-F, C-E, C-F, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-C, A-E, A-F, B-E, B-F, C-E, C-F, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-inner], 1, 1, []).
shape(6, [A-B, A-E, A-F, B-C, C-D, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [F]).
shape(6, [A-B, A-E, A-F, B-C, C-D, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-inner], 1, 2, [F]).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-F, C-D, C-F, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-F, C-D, C-F, D-E], [A-inner, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-D, A-F, B-C, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-D, A-F, B-C, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-inner, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, B-E, B-F, C-D, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-D, A-F, B-C, B-E, C-D, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [E]).
shape(6, [A-B, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-E, E-F], [A-walled, B-inner, C-walled, D-inner, E-inner, F-walled], 1, 2, [E]).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-D, B-E, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [A]).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-D, B-E, C-D, C-E, D-E], [A-inner, B-inner, C-walled, D-inner, E-inner, F-walled], 1, 1, []).
shape(6, [A-B, A-E, A-F, B-E, B-F, C-E, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-E, A-F, B-E, B-F, C-E, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-inner, F-inner], 1, 1, []).
shape(6, [A-B, A-E, B-C, B-D, B-E, B-F, C-D, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B]).
shape(6, [A-B, A-E, B-C, B-D, B-E, B-F, C-D, D-E, D-F, E-F], [A-walled, B-inner, C-walled, D-inner, E-inner, F-walled], 1, 2, [B]).
shape(6, [A-C, A-D, A-E, A-F, B-C, B-D, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-C, A-D, A-E, A-F, B-C, B-D, C-D, C-E, D-E, E-F], [A-inner, B-walled, C-inner, D-inner, E-inner, F-walled], 1, 1, []).
shape(6, [A-C, A-D, A-F, B-C, B-D, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-C, A-D, A-F, B-C, B-D, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-inner, D-inner, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-E, A-F, B-C, B-D, B-E, B-F, C-D, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B]).
shape(6, [A-B, A-E, A-F, B-C, B-D, B-E, B-F, C-D, D-E, E-F], [A-walled, B-inner, C-walled, D-walled, E-inner, F-walled], 1, 2, [B]).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-F, C-D, C-F, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-F, C-D, C-F, D-E, D-F], [A-inner, B-walled, C-walled, D-inner, E-walled, F-inner], 1, 1, []).
shape(6, [A-B, A-C, A-E, A-F, B-C, B-E, B-F, C-D, C-F, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-E, A-F, B-C, B-E, B-F, C-D, C-F, D-E], [A-inner, B-inner, C-inner, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, B-D, B-E, B-F, C-D, C-E, C-F, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, B-D, B-E, B-F, C-D, C-E, C-F, D-F, E-F], [A-walled, B-inner, C-inner, D-walled, E-walled, F-inner], 1, 1, []).
shape(6, [A-B, A-E, A-F, B-C, B-F, C-D, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [F]).
shape(6, [A-B, A-E, A-F, B-C, B-F, C-D, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-inner], 1, 2, [F]).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-F, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-F, C-D, C-E, D-E, E-F], [A-walled, B-inner, C-inner, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-C, A-D, A-F, B-C, B-D, B-F, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-C, A-D, A-F, B-C, B-D, B-F, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-inner, D-inner, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-E, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-E, C-F, D-E, D-F, E-F], [A-walled, B-inner, C-walled, D-walled, E-walled, F-inner], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, B-E, B-F, C-D, C-E, D-E], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 2, [B]).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, B-E, B-F, C-D, C-E, D-E], [A-inner, B-inner, C-inner, D-inner, E-inner, F-walled], 0, 1, [B]).
shape(6, [A-B, A-C, A-D, B-C, B-D, B-E, B-F, C-D, C-E, C-F, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, B-C, B-D, B-E, B-F, C-D, C-E, C-F, D-F], [A-walled, B-inner, C-inner, D-inner, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-D, B-E, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-D, A-E, A-F, B-C, B-D, B-E, C-D, C-E, D-E, E-F], [A-inner, B-inner, C-walled, D-inner, E-inner, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-F, E-F], [A-inner, B-inner, C-inner, D-inner, E-inner, F-walled], 0, 1, [D, E, F]).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-E, B-F, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-F, B-C, B-D, B-E, B-F, C-F, D-E, D-F, E-F], [A-walled, B-inner, C-walled, D-walled, E-walled, F-inner], 1, 1, []).
shape(6, [A-C, A-E, A-F, B-D, B-E, B-F, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-C, A-E, A-F, B-D, B-E, B-F, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-inner, D-walled, E-inner, F-inner], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-F, B-C, B-D, B-E, B-F, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-F, B-C, B-D, B-E, B-F, C-E, D-E, E-F], [A-inner, B-inner, C-walled, D-walled, E-inner, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-E, A-F, B-E, B-F, C-D, C-E, C-F, D-E, D-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-E, A-F, B-E, B-F, C-D, C-E, C-F, D-E, D-F], [A-inner, B-walled, C-inner, D-walled, E-inner, F-inner], 1, 1, []).
shape(6, [A-B, A-D, A-F, B-C, B-E, B-F, C-D, C-E, C-F, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-D, A-F, B-C, B-E, B-F, C-D, C-E, C-F, D-E, E-F], [A-walled, B-inner, C-inner, D-walled, E-inner, F-inner], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, B-C, B-D, B-E, C-D, C-E, D-E, D-F, E-F], [A-inner, B-inner, C-inner, D-inner, E-inner, F-walled], 0, 1, [D, E, F]).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, B-E, B-F, C-D, C-E, C-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, B-E, B-F, C-D, C-E, C-F], [A-inner, B-inner, C-inner, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-E, A-F, B-E, B-F, C-D, C-E, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-E, A-F, B-E, B-F, C-D, C-E, C-F, D-E, D-F, E-F], [A-inner, B-walled, C-inner, D-walled, E-inner, F-inner], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-F, B-C, B-D, B-E, B-F, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-F, B-C, B-D, B-E, B-F, C-D, C-E, D-E, E-F], [A-inner, B-inner, C-inner, D-inner, E-inner, F-walled], 0, 1, [F]).
shape(6, [A-B, A-C, A-E, A-F, B-C, B-D, B-F, C-D, C-E, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, B-E, B-F, C-D, C-E, D-E, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, B-E, B-F, C-D, C-E, D-E, E-F], [A-inner, B-inner, C-inner, D-inner, E-inner, F-walled], 0, 1, [F]).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, B-F, C-D, C-E, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-E, A-F, B-C, B-D, B-E, B-F, C-D, C-E, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
shape(6, [A-B, A-C, A-D, A-E, A-F, B-C, B-D, B-E, B-F, C-D, C-E, C-F, D-E, D-F, E-F], [A-walled, B-walled, C-walled, D-walled, E-walled, F-walled], 1, 1, []).
