#pragma once

struct Cell {
    int row;
    int col;
};
