int twice(int x);

int main() { return twice(0); }
