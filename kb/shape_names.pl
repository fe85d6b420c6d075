% The names that players give to shapes.
%
% eye_space_name(Name, Degrees): in a space of that name, the points have so many neighbours inside it.

eye_space_name('three-point space', [1, 1, 2]).
eye_space_name('four in a row', [1, 1, 2, 2]).
eye_space_name('square four', [2, 2, 2, 2]).
eye_space_name('pyramid four', [1, 1, 1, 3]).
eye_space_name('bulky five', [1, 2, 2, 2, 3]).
eye_space_name('crossed five', [1, 1, 1, 1, 4]).
eye_space_name('rabbity six', [1, 1, 2, 2, 2, 4]).
eye_space_name('rectangular six', [2, 2, 2, 2, 3, 3]).

% drawn_shape(Name, Kind, Rows): Rows are as for diagram/3, and B marks the stones in question.
% Kind is `life`, `link` or `capture`.

drawn_shape('L group', life,
            ["+ - - - - -",
             "| . . . . .",
             "| . . . X ?",
             "| . X X B ?",
             "| ? ? ? ? ?"]).
drawn_shape('L+1 group', life,
            ["+ - - - - - -",
             "| . . . . . .",
             "| . . . X X ?",
             "| . X X B ? ?",
             "| ? ? ? ? ? ?"]).
drawn_shape('second L+1 group', life,
            ["+ - - - - -",
             "| . . . . .",
             "| . . . X ?",
             "| . X X B ?",
             "| . X ? ? ?",
             "| ? ? ? ? ?"]).
drawn_shape('L+2 group', life,
            ["+ - - - - - -",
             "| . . . . . .",
             "| . . . X X ?",
             "| . X X B ? ?",
             "| . X ? ? ? ?",
             "| ? ? ? ? ? ?"]).
drawn_shape('carpenter''s square', life,
            ["+ - - - - -",
             "| . . . . .",
             "| . . . X ?",
             "| . . . X ?",
             "| . X X B ?",
             "| ? ? ? ? ?"]).
drawn_shape('four on the second line, in the corner', life,
            ["+ - - - - -",
             "| . . . . .",
             "| X X X B O",
             "| ? ? ? ? ?"]).
drawn_shape('five on the second line, in the corner', life,
            ["+ - - - - - -",
             "| . . . . . .",
             "| X X X X B O",
             "| ? ? ? ? ? ?"]).
drawn_shape('six on the second line', life,
            ["- - - - - - - -",
             ". . . . . . . .",
             "O X X X X X B O",
             "? ? ? ? ? ? ? ?"]).
drawn_shape('seven on the second line', life,
            ["- - - - - - - - -",
             ". . . . . . . . .",
             "O X X X X X X B O",
             "? ? ? ? ? ? ? ? ?"]).
drawn_shape('eight on the second line', life,
            ["- - - - - - - - - -",
             ". . . . . . . . . .",
             "O X X X X X X X B O",
             "? ? ? ? ? ? ? ? ? ?"]).
drawn_shape('door group', life,
            ["- - - - - - -",
             ". . . . . . .",
             "? X . . . X ?",
             "? X X X X B ?",
             "? ? ? ? ? ? ?"]).
drawn_shape('tiger''s mouth', link,
            ["? . ?",
             "B . B",
             "? X ?"]).
drawn_shape('bamboo joint', link,
            ["B X",
             ". .",
             "B X"]).
drawn_shape('diagonal', link,
            ["B .",
             ". B"]).
drawn_shape('net', capture,
            ["? O O ?",
             "O B . .",
             "O . O ?",
             "? . ? ?"]).
drawn_shape('crane''s nest', capture,
            ["? . X . ?",
             "O . . . O",
             "O X B X O",
             "O O O O O"]).
