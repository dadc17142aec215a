keepLegible();
